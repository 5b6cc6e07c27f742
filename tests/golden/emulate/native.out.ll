define i64 @digits(i64 %x) {
  %small = and i64 %x, 4294967295
  %1 = bitcast i64 %small to <2 x i32>
  %2 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %1, i32 0, i32 1, i32 0, i16 0, i32 undef)
  %3 = call i32 @llvm.genx.umulh.i32.i32(i32 %2, i32 -858993459)
  %4 = lshr i32 %3, 3
  %5 = call i32 @llvm.genx.ssmad.i32.i32(i32 %4, i32 -10, i32 %2)
  %6 = call <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32> undef, i32 %4, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %7 = call <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32> %6, i32 0, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true)
  %8 = bitcast <2 x i32> %7 to i64
  %9 = call <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32> undef, i32 %5, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %10 = call <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32> %9, i32 0, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true)
  %11 = bitcast <2 x i32> %10 to i64
  %sum = add i64 %8, %11
  ret i64 %sum
}

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.umulh.i32.i32(i32, i32) #0

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.ssmad.i32.i32(i32, i32, i32) #0

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32>, i32, i32, i32, i32, i16, i32, i1) #0

attributes #0 = { nounwind memory(none) }
