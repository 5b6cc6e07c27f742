; A target with 64-bit integers keeps what it has. A quotient and its remainder share one multiply.
; RUN: genx-opt -passes=genx-emulate -mcpu=Gen9 -S %s

; CHECK-LABEL: @digits(
; CHECK-NOT: udiv
; CHECK-NOT: urem
; CHECK-COUNT-1: call i32 @llvm.genx.umulh
; CHECK-NOT: call i32 @llvm.genx.umulh
; CHECK: %sum = add i64
define i64 @digits(i64 %x) {
  %small = and i64 %x, 4294967295
  %tens = udiv i64 %small, 10
  %ones = urem i64 %small, 10
  %sum = add i64 %tens, %ones
  ret i64 %sum
}
