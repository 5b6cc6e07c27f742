; Logic that touches nothing split is done on whole registers.
; RUN: genx-opt -passes=genx-emulate -mcpu=XeLP -S %s

; CHECK: xor <4 x i32>
; CHECK-NOT: region
define <2 x i64> @flip(<2 x i64> %x, <2 x i64> %y) {
  %z = xor <2 x i64> %x, %y
  ret <2 x i64> %z
}
