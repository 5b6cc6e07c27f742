define <2 x i64> @at_run_time(i1 %flag, <2 x i64> %x, <2 x i64> %y) {
  %r.iv32cast = bitcast <2 x i64> %x to <4 x i32>
  %r.LoSplit = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %r.iv32cast, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %r.HiSplit = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %r.iv32cast, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %r.iv32cast1 = bitcast <2 x i64> %y to <4 x i32>
  %r.LoSplit1 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %r.iv32cast1, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %r.HiSplit1 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %r.iv32cast1, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %1 = insertelement <2 x i1> undef, i1 %flag, i32 0
  %2 = shufflevector <2 x i1> %1, <2 x i1> undef, <2 x i32> zeroinitializer
  %sel.lo = select <2 x i1> %2, <2 x i32> %r.LoSplit, <2 x i32> %r.LoSplit1
  %3 = insertelement <2 x i1> undef, i1 %flag, i32 0
  %4 = shufflevector <2 x i1> %3, <2 x i1> undef, <2 x i32> zeroinitializer
  %sel.hi = select <2 x i1> %4, <2 x i32> %r.HiSplit, <2 x i32> %r.HiSplit1
  %5 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %sel.lo, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %6 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %5, <2 x i32> %sel.hi, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %r = bitcast <4 x i32> %6 to <2 x i64>
  ret <2 x i64> %r
}

define <2 x i64> @constant(<2 x i64> %x, <2 x i64> %y) {
  %r.iv32cast = bitcast <2 x i64> %x to <4 x i32>
  %r.LoSplit = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %r.iv32cast, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %r.HiSplit = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %r.iv32cast, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %r.iv32cast1 = bitcast <2 x i64> %y to <4 x i32>
  %r.LoSplit1 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %r.iv32cast1, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %r.HiSplit1 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %r.iv32cast1, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %sel.lo = select i1 false, <2 x i32> %r.LoSplit, <2 x i32> %r.LoSplit1
  %sel.hi = select i1 false, <2 x i32> %r.HiSplit, <2 x i32> %r.HiSplit1
  %1 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %sel.lo, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %2 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %1, <2 x i32> %sel.hi, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %r = bitcast <4 x i32> %2 to <2 x i64>
  ret <2 x i64> %r
}

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1) #0

attributes #0 = { nounwind memory(none) }
