define <8 x i1> @upper_lanes(<8 x i1> %old, <4 x i64> %x, <4 x i64> %y) {
  %below.iv32cast = bitcast <4 x i64> %x to <8 x i32>
  %below.LoSplit = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %below.iv32cast, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %below.HiSplit = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %below.iv32cast, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %below.iv32cast1 = bitcast <4 x i64> %y to <8 x i32>
  %below.LoSplit1 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %below.iv32cast1, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %below.HiSplit1 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %below.iv32cast1, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %1 = icmp ult <4 x i32> %below.LoSplit, %below.LoSplit1
  %2 = icmp eq <4 x i32> %below.HiSplit, %below.HiSplit1
  %3 = and <4 x i1> %2, %1
  %4 = icmp slt <4 x i32> %below.HiSplit, %below.HiSplit1
  %5 = or <4 x i1> %3, %4
  %6 = select <4 x i1> %5, <4 x i32> <i32 -1, i32 -1, i32 -1, i32 -1>, <4 x i32> zeroinitializer
  %below = icmp eq <4 x i32> %6, <i32 -1, i32 -1, i32 -1, i32 -1>
  %new = call <8 x i1> @llvm.genx.wrpredregion.v8i1.v4i1(<8 x i1> %old, <4 x i1> %below, i32 4)
  ret <8 x i1> %new
}

declare <8 x i1> @llvm.genx.wrpredregion.v8i1.v4i1(<8 x i1>, <4 x i1>, i32)

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32) #0

attributes #0 = { nounwind memory(none) }
