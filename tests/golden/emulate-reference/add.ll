; A carry links the halves. A target with add3 sums the upper words in one call.
; RUN: genx-opt -GenXEmulate -mcpu=XeLP -S %s
; RUN: genx-opt -GenXEmulate -mcpu=XeHPG -S %s

; CHECK-LABEL: @distance(
; CHECK: @llvm.genx.addc
; CHECK: %add_hi = add <4 x i32> %add_hi.part,
; CHECK: @llvm.genx.subb.v4i32.v4i32(<4 x i32> %gap.LoSplit, <4 x i32> <i32 1, i32 0, i32 -1, i32 undef>)
; CHECK-NOT: add3
; CHECK-LABEL: @distance(
; CHECK: %add3.add_hi = call
; CHECK: %add3.sub_hi = call
define <4 x i64> @distance(<4 x i64> %base, <4 x i64> %length) {
  %end = add <4 x i64> %base, %length
  %gap = sub <4 x i64> %end, <i64 1, i64 4294967296, i64 -1, i64 undef>
  ret <4 x i64> %gap
}
