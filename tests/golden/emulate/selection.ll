; A rotation by a byte is two multiply-adds. XeHPG also has bfn for logic, and add3 for a sum with its carry.
; RUN: genx-opt -passes=genx-emulate -mcpu=XeHPG -S %s

; CHECK-LABEL: @round(
; CHECK-COUNT-2: @llvm.genx.uumad
; CHECK-COUNT-2: @llvm.genx.bfn
; CHECK: @llvm.genx.add3
define <4 x i32> @round(<4 x i64> %a, <4 x i64> %b, <4 x i64> %c) {
  %up = shl <4 x i64> %a, <i64 8, i64 8, i64 8, i64 8>
  %down = lshr <4 x i64> %a, <i64 56, i64 56, i64 56, i64 56>
  %rotated = or <4 x i64> %up, %down
  %both = and <4 x i64> %rotated, %b
  %chosen = xor <4 x i64> %both, %c
  %sum = add <4 x i64> %chosen, %a
  %top = lshr <4 x i64> %sum, <i64 33, i64 33, i64 33, i64 33>
  %word = trunc <4 x i64> %top to <4 x i32>
  ret <4 x i32> %word
}
