define <2 x i64> @rotate(<2 x i64> %x, <2 x i64> %n) {
  %y.iv32cast = bitcast <2 x i64> %x to <4 x i32>
  %y.LoSplit = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %y.iv32cast, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %y.HiSplit = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %y.iv32cast, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %y.iv32cast1 = bitcast <2 x i64> %x to <4 x i32>
  %y.LoSplit1 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %y.iv32cast1, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %y.HiSplit1 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %y.iv32cast1, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %y.iv32cast2 = bitcast <2 x i64> %n to <4 x i32>
  %y.LoSplit2 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %y.iv32cast2, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %1 = and <2 x i32> %y.LoSplit2, <i32 31, i32 31>
  %2 = and <2 x i32> %y.LoSplit2, <i32 32, i32 32>
  %3 = icmp ne <2 x i32> %2, zeroinitializer
  %4 = select <2 x i1> %3, <2 x i32> %y.LoSplit, <2 x i32> %y.HiSplit
  %5 = select <2 x i1> %3, <2 x i32> %y.HiSplit1, <2 x i32> %y.LoSplit
  %6 = select <2 x i1> %3, <2 x i32> %y.LoSplit1, <2 x i32> %y.HiSplit1
  %7 = and <2 x i32> %1, <i32 31, i32 31>
  %8 = lshr <2 x i32> %6, <i32 1, i32 1>
  %9 = xor <2 x i32> %7, <i32 31, i32 31>
  %10 = lshr <2 x i32> %8, %9
  %11 = shl <2 x i32> %5, %7
  %12 = or <2 x i32> %11, %10
  %13 = and <2 x i32> %1, <i32 31, i32 31>
  %14 = lshr <2 x i32> %5, <i32 1, i32 1>
  %15 = xor <2 x i32> %13, <i32 31, i32 31>
  %16 = lshr <2 x i32> %14, %15
  %17 = shl <2 x i32> %4, %13
  %18 = or <2 x i32> %17, %16
  %19 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %12, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %20 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %19, <2 x i32> %18, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %y = bitcast <4 x i32> %20 to <2 x i64>
  ret <2 x i64> %y
}

define i64 @ones(i64 %x) {
  %y.iv32cast = bitcast i64 %x to <2 x i32>
  %y.LoSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %y.iv32cast, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %y.HiSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %y.iv32cast, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %1 = call <1 x i32> @llvm.genx.cbit.v1i32.v1i32(<1 x i32> %y.LoSplit)
  %2 = call <1 x i32> @llvm.genx.cbit.v1i32.v1i32(<1 x i32> %y.HiSplit)
  %3 = add <1 x i32> %1, %2
  %4 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> undef, <1 x i32> %3, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %5 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> %4, <1 x i32> zeroinitializer, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true)
  %6 = bitcast <2 x i32> %5 to <1 x i64>
  %y = bitcast <1 x i64> %6 to i64
  ret i64 %y
}

define <2 x i64> @swap(<2 x i64> %x) {
  %1 = bitcast <2 x i64> %x to <16 x i8>
  %2 = call <16 x i8> @llvm.genx.rdregioni.v16i8.v16i8.i16(<16 x i8> %1, i32 8, i32 8, i32 -1, i16 7, i32 undef)
  %y = bitcast <16 x i8> %2 to <2 x i64>
  ret <2 x i64> %y
}

define i128 @widen(i64 %x) {
  %y = zext i64 %x to i128
  ret i128 %y
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x i64> @llvm.fshl.v2i64(<2 x i64>, <2 x i64>, <2 x i64>) #0

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.ctpop.i64(i64) #0

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x i64> @llvm.bswap.v2i64(<2 x i64>) #0

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32) #1

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1) #1

; Function Attrs: nounwind memory(none)
declare <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32>, i32, i32, i32, i16, i32) #1

; Function Attrs: nounwind memory(none)
declare <1 x i32> @llvm.genx.cbit.v1i32.v1i32(<1 x i32>) #1

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32>, <1 x i32>, i32, i32, i32, i16, i32, i1) #1

; Function Attrs: nounwind memory(none)
declare <16 x i8> @llvm.genx.rdregioni.v16i8.v16i8.i16(<16 x i8>, i32, i32, i32, i16, i32) #1

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nounwind memory(none) }
