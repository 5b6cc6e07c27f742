; 64-bit pointers are split like integers. Address space 3 has 32-bit ones, which only their casts widen.
; RUN: genx-opt -GenXEmulate -mcpu=XeLP -S %s
target datalayout = "e-p:64:64-p3:32:32"

; CHECK-LABEL: @earlier(
; CHECK: icmp ult <1 x i32> %less.HiSplit,
; CHECK: %first = inttoptr i64
define ptr @earlier(ptr %a, ptr %b) {
  %less = icmp ult ptr %a, %b
  %first = select i1 %less, ptr %a, ptr %b
  ret ptr %first
}

; CHECK-LABEL: @local(
; CHECK-NEXT: %null = icmp eq ptr addrspace(3) %p, null
; CHECK: ptrtoint <1 x ptr addrspace(3)> {{.*}} to <1 x i32>
; CHECK: inttoptr <1 x i32>
define ptr addrspace(3) @local(ptr addrspace(3) %p) {
  %null = icmp eq ptr addrspace(3) %p, null
  %address = ptrtoint ptr addrspace(3) %p to i64
  %q = inttoptr i64 %address to ptr addrspace(3)
  ret ptr addrspace(3) %q
}
