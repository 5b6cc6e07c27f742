; Halves stay apart across operations and round a loop, and are joined once, after it.
; RUN: genx-opt -passes=genx-emulate -mcpu=XeLP -S %s

; CHECK-LABEL: loop:
; CHECK-COUNT-2: phi <4 x i32>
; CHECK-NOT: wrregion
; CHECK-LABEL: done:
; CHECK-COUNT-2: wrregion
define <4 x i64> @mix(<4 x i64> %seed, <4 x i64> %step, i32 %n) {
entry:
  br label %loop
loop:
  %x = phi <4 x i64> [ %seed, %entry ], [ %mixed, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = add <4 x i64> %x, %step
  %shifted = lshr <4 x i64> %sum, <i64 33, i64 33, i64 33, i64 33>
  %mixed = xor <4 x i64> %sum, %shifted
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret <4 x i64> %mixed
}
