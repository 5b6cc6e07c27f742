define <2 x i64> @no_carry(<2 x i16> %row, <2 x i16> %column) {
  %1 = zext <2 x i16> %row to <2 x i32>
  %2 = mul <2 x i32> %1, <i32 1000, i32 1000>
  %3 = zext <2 x i16> %column to <2 x i32>
  %4 = add <2 x i32> %2, %3
  %5 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %4, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %6 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %5, <2 x i32> zeroinitializer, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %7 = bitcast <4 x i32> %6 to <2 x i64>
  ret <2 x i64> %7
}

define <2 x i32> @low_half(<2 x i64> %x, <2 x i64> %y) {
  %1 = bitcast <2 x i64> %x to <4 x i32>
  %2 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %1, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %3 = bitcast <2 x i64> %y to <4 x i32>
  %4 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %3, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %5 = call <2 x i32> @llvm.genx.uumul.v2i32.v2i32(<2 x i32> %2, <2 x i32> %4)
  ret <2 x i32> %5
}

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.uumul.v2i32.v2i32(<2 x i32>, <2 x i32>) #0

attributes #0 = { nounwind memory(none) }
