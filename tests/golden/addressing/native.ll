; RUN: genx-opt -passes=genx-addressing -mcpu=Gen9 -S %s

; One offset serves both streams, and the counter only counts.
; CHECK: %trips.left = phi i32
; CHECK: %offset = phi i64
; CHECK-COUNT-2: add i64 {{.*}}, %offset
; CHECK: add i64 %offset, 4
define void @copy(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
  %x = load i32, ptr addrspace(1) %from
  store i32 %x, ptr addrspace(1) %to
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
