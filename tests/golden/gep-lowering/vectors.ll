; RUN: genx-opt -passes=genx-gep-lowering -S %s
target datalayout = "e-p:64:64-i64:64"

; CHECK-LABEL: @scalar_index(
; CHECK: add <2 x i64> {{.*}}, <i64 12, i64 12>
define <2 x ptr addrspace(1)> @scalar_index(<2 x ptr addrspace(1)> %bases) {
  %next = getelementptr i32, <2 x ptr addrspace(1)> %bases, i64 3
  ret <2 x ptr addrspace(1)> %next
}

; The scalar parts are added before they are spread.
; CHECK-LABEL: @mixed_indices(
; CHECK: add i64
; CHECK: add i64 {{.*}}, 4
; CHECK: shufflevector
; CHECK-NEXT: add <2 x i64>
define <2 x ptr addrspace(1)> @mixed_indices(ptr addrspace(1) %base, <2 x i32> %rows, i64 %column) {
  %cells = getelementptr { i32, [7 x i32] }, ptr addrspace(1) %base, <2 x i32> %rows, i32 1, i64 %column
  ret <2 x ptr addrspace(1)> %cells
}
