; Only a comparison can write part of a predicate register, so one must come last.
; RUN: genx-opt -GenXEmulate -mcpu=XeLP -S %s

; CHECK: %below = icmp eq <4 x i32>
; CHECK-NEXT: @llvm.genx.wrpredregion.v8i1.v4i1(<8 x i1> %old, <4 x i1> %below, i32 4)
define <8 x i1> @upper_lanes(<8 x i1> %old, <4 x i64> %x, <4 x i64> %y) {
  %below = icmp slt <4 x i64> %x, %y
  %new = call <8 x i1> @llvm.genx.wrpredregion.v8i1.v4i1(<8 x i1> %old, <4 x i1> %below, i32 4)
  ret <8 x i1> %new
}

declare <8 x i1> @llvm.genx.wrpredregion.v8i1.v4i1(<8 x i1>, <4 x i1>, i32)
