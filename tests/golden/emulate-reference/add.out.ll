define <4 x i64> @distance(<4 x i64> %base, <4 x i64> %length) {
  %end.iv32cast = bitcast <4 x i64> %base to <8 x i32>
  %end.LoSplit = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %end.iv32cast, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %end.HiSplit = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %end.iv32cast, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %end.iv32cast1 = bitcast <4 x i64> %length to <8 x i32>
  %end.LoSplit1 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %end.iv32cast1, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %end.HiSplit1 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %end.iv32cast1, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %1 = call { <4 x i32>, <4 x i32> } @llvm.genx.addc.v4i32.v4i32(<4 x i32> %end.LoSplit, <4 x i32> %end.LoSplit1)
  %2 = extractvalue { <4 x i32>, <4 x i32> } %1, 1
  %3 = extractvalue { <4 x i32>, <4 x i32> } %1, 0
  %add_hi.part = add <4 x i32> %3, %end.HiSplit
  %add_hi = add <4 x i32> %add_hi.part, %end.HiSplit1
  %4 = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> undef, <4 x i32> %2, i32 0, i32 4, i32 2, i16 0, i32 undef, i1 true)
  %5 = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %4, <4 x i32> %add_hi, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  %end = bitcast <8 x i32> %5 to <4 x i64>
  %gap.iv32cast = bitcast <4 x i64> %end to <8 x i32>
  %gap.LoSplit = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %gap.iv32cast, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %gap.HiSplit = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %gap.iv32cast, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %6 = call { <4 x i32>, <4 x i32> } @llvm.genx.subb.v4i32.v4i32(<4 x i32> %gap.LoSplit, <4 x i32> <i32 1, i32 0, i32 -1, i32 undef>)
  %7 = extractvalue { <4 x i32>, <4 x i32> } %6, 1
  %8 = extractvalue { <4 x i32>, <4 x i32> } %6, 0
  %9 = sub <4 x i32> zeroinitializer, %8
  %sub_hi.part = add <4 x i32> %gap.HiSplit, %9
  %sub_hi = add <4 x i32> %sub_hi.part, <i32 0, i32 -1, i32 1, i32 undef>
  %10 = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> undef, <4 x i32> %7, i32 0, i32 4, i32 2, i16 0, i32 undef, i1 true)
  %11 = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %10, <4 x i32> %sub_hi, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  %gap = bitcast <8 x i32> %11 to <4 x i64>
  ret <4 x i64> %gap
}

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare { <4 x i32>, <4 x i32> } @llvm.genx.addc.v4i32.v4i32(<4 x i32>, <4 x i32>) #0

; Function Attrs: nounwind memory(none)
declare <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32>, <4 x i32>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare { <4 x i32>, <4 x i32> } @llvm.genx.subb.v4i32.v4i32(<4 x i32>, <4 x i32>) #0

attributes #0 = { nounwind memory(none) }

define <4 x i64> @distance(<4 x i64> %base, <4 x i64> %length) {
  %end.iv32cast = bitcast <4 x i64> %base to <8 x i32>
  %end.LoSplit = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %end.iv32cast, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %end.HiSplit = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %end.iv32cast, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %end.iv32cast1 = bitcast <4 x i64> %length to <8 x i32>
  %end.LoSplit1 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %end.iv32cast1, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %end.HiSplit1 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %end.iv32cast1, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %1 = call { <4 x i32>, <4 x i32> } @llvm.genx.addc.v4i32.v4i32(<4 x i32> %end.LoSplit, <4 x i32> %end.LoSplit1)
  %2 = extractvalue { <4 x i32>, <4 x i32> } %1, 1
  %3 = extractvalue { <4 x i32>, <4 x i32> } %1, 0
  %add3.add_hi = call <4 x i32> @llvm.genx.add3.v4i32.v4i32(<4 x i32> %3, <4 x i32> %end.HiSplit, <4 x i32> %end.HiSplit1)
  %4 = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> undef, <4 x i32> %2, i32 0, i32 4, i32 2, i16 0, i32 undef, i1 true)
  %5 = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %4, <4 x i32> %add3.add_hi, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  %end = bitcast <8 x i32> %5 to <4 x i64>
  %gap.iv32cast = bitcast <4 x i64> %end to <8 x i32>
  %gap.LoSplit = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %gap.iv32cast, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %gap.HiSplit = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %gap.iv32cast, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %6 = call { <4 x i32>, <4 x i32> } @llvm.genx.subb.v4i32.v4i32(<4 x i32> %gap.LoSplit, <4 x i32> <i32 1, i32 0, i32 -1, i32 undef>)
  %7 = extractvalue { <4 x i32>, <4 x i32> } %6, 1
  %8 = extractvalue { <4 x i32>, <4 x i32> } %6, 0
  %9 = sub <4 x i32> zeroinitializer, %8
  %add3.sub_hi = call <4 x i32> @llvm.genx.add3.v4i32.v4i32(<4 x i32> %gap.HiSplit, <4 x i32> %9, <4 x i32> <i32 0, i32 -1, i32 1, i32 undef>)
  %10 = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> undef, <4 x i32> %7, i32 0, i32 4, i32 2, i16 0, i32 undef, i1 true)
  %11 = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %10, <4 x i32> %add3.sub_hi, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  %gap = bitcast <8 x i32> %11 to <4 x i64>
  ret <4 x i64> %gap
}

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare { <4 x i32>, <4 x i32> } @llvm.genx.addc.v4i32.v4i32(<4 x i32>, <4 x i32>) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.add3.v4i32.v4i32(<4 x i32>, <4 x i32>, <4 x i32>) #0

; Function Attrs: nounwind memory(none)
declare <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32>, <4 x i32>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare { <4 x i32>, <4 x i32> } @llvm.genx.subb.v4i32.v4i32(<4 x i32>, <4 x i32>) #0

attributes #0 = { nounwind memory(none) }
