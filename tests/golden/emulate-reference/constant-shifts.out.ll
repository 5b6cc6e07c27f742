define <2 x i64> @near(<2 x i64> %x) {
  %y.iv32cast = bitcast <2 x i64> %x to <4 x i32>
  %y.LoSplit = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %y.iv32cast, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %y.HiSplit = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %y.iv32cast, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %1 = lshr <2 x i32> %y.LoSplit, <i32 3, i32 31>
  %2 = ashr <2 x i32> %y.HiSplit, <i32 3, i32 31>
  %3 = shl <2 x i32> %y.HiSplit, <i32 29, i32 1>
  %4 = or <2 x i32> %1, %3
  %5 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %4, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %6 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %5, <2 x i32> %2, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %y = bitcast <4 x i32> %6 to <2 x i64>
  ret <2 x i64> %y
}

define <2 x i64> @far(<2 x i64> %x) {
  %y.iv32cast = bitcast <2 x i64> %x to <4 x i32>
  %y.LoSplit = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %y.iv32cast, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %y.HiSplit = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %y.iv32cast, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %1 = lshr <2 x i32> %y.HiSplit, <i32 0, i32 8>
  %2 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %1, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %3 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %2, <2 x i32> zeroinitializer, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %y = bitcast <4 x i32> %3 to <2 x i64>
  ret <2 x i64> %y
}

define <3 x i64> @mixed(<3 x i64> %x) {
  %y.iv32cast = bitcast <3 x i64> %x to <6 x i32>
  %y.LoSplit = call <3 x i32> @llvm.genx.rdregioni.v3i32.v6i32.i16(<6 x i32> %y.iv32cast, i32 0, i32 3, i32 2, i16 0, i32 undef)
  %y.HiSplit = call <3 x i32> @llvm.genx.rdregioni.v3i32.v6i32.i16(<6 x i32> %y.iv32cast, i32 0, i32 3, i32 2, i16 4, i32 undef)
  %1 = shl <3 x i32> %y.LoSplit, <i32 0, i32 9, i32 18>
  %2 = and <3 x i32> %1, <i32 -1, i32 -1, i32 0>
  %3 = shl <3 x i32> %y.LoSplit, <i32 0, i32 9, i32 18>
  %4 = and <3 x i32> %3, <i32 0, i32 0, i32 -1>
  %5 = and <3 x i32> %y.LoSplit, <i32 0, i32 -1, i32 -1>
  %6 = lshr <3 x i32> %5, <i32 0, i32 23, i32 14>
  %7 = and <3 x i32> %6, <i32 -1, i32 -1, i32 0>
  %8 = shl <3 x i32> %y.HiSplit, <i32 0, i32 9, i32 18>
  %9 = and <3 x i32> %8, <i32 -1, i32 -1, i32 0>
  %10 = or <3 x i32> %4, %7
  %11 = or <3 x i32> %9, %10
  %12 = call <6 x i32> @llvm.genx.wrregioni.v6i32.v3i32.i16.i1(<6 x i32> undef, <3 x i32> %2, i32 0, i32 3, i32 2, i16 0, i32 undef, i1 true)
  %13 = call <6 x i32> @llvm.genx.wrregioni.v6i32.v3i32.i16.i1(<6 x i32> %12, <3 x i32> %11, i32 0, i32 3, i32 2, i16 4, i32 undef, i1 true)
  %y = bitcast <6 x i32> %13 to <3 x i64>
  ret <3 x i64> %y
}

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare <3 x i32> @llvm.genx.rdregioni.v3i32.v6i32.i16(<6 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <6 x i32> @llvm.genx.wrregioni.v6i32.v3i32.i16.i1(<6 x i32>, <3 x i32>, i32, i32, i32, i16, i32, i1) #0

attributes #0 = { nounwind memory(none) }
