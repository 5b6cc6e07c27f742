; The invariant half of an index joins the base first, so the driver can hoist their sum.
; RUN: genx-opt -passes=genx-gep-lowering -S %s
target datalayout = "e-p:64:64-i64:64"

; CHECK: [[BASE:%.*]] = ptrtoint ptr addrspace(1) %base to i64
; CHECK: [[WIDE:%.*]] = sext i32 %start to i64
; CHECK: [[START:%.*]] = shl i64 [[WIDE]], 2
; CHECK: add i64 [[BASE]], [[START]]
; CHECK: sext i32 %i to i64
; Without nsw the sum may wrap, and stays whole.
; CHECK: sext i32 %wrapping to i64
define void @fill(ptr addrspace(1) %base, i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %exact = add nsw i32 %i, %start
  %first = getelementptr i32, ptr addrspace(1) %base, i32 %exact
  store i32 0, ptr addrspace(1) %first
  %wrapping = add i32 %i, %n
  %second = getelementptr i32, ptr addrspace(1) %base, i32 %wrapping
  store i32 1, ptr addrspace(1) %second
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
