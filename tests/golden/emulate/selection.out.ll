define <4 x i32> @round(<4 x i64> %a, <4 x i64> %b, <4 x i64> %c) {
  %1 = bitcast <4 x i64> %a to <8 x i32>
  %2 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %1, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %3 = bitcast <4 x i64> %a to <32 x i8>
  %4 = call <4 x i8> @llvm.genx.rdregioni.v4i8.v32i8.i16(<32 x i8> %3, i32 0, i32 4, i32 8, i16 3, i32 undef)
  %5 = zext <4 x i8> %4 to <4 x i32>
  %6 = call <4 x i32> @llvm.genx.uumad.v4i32.v4i32(<4 x i32> %2, <4 x i32> <i32 256, i32 256, i32 256, i32 256>, <4 x i32> %5)
  %7 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %1, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %8 = call <4 x i8> @llvm.genx.rdregioni.v4i8.v32i8.i16(<32 x i8> %3, i32 0, i32 4, i32 8, i16 7, i32 undef)
  %9 = zext <4 x i8> %8 to <4 x i32>
  %10 = call <4 x i32> @llvm.genx.uumad.v4i32.v4i32(<4 x i32> %7, <4 x i32> <i32 256, i32 256, i32 256, i32 256>, <4 x i32> %9)
  %11 = bitcast <4 x i64> %c to <8 x i32>
  %12 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %11, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %13 = bitcast <4 x i64> %b to <8 x i32>
  %14 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %13, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %15 = call <4 x i32> @llvm.genx.bfn.v4i32.v4i32(<4 x i32> %12, <4 x i32> %6, <4 x i32> %14, i8 106)
  %16 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %11, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %17 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %13, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %18 = call <4 x i32> @llvm.genx.bfn.v4i32.v4i32(<4 x i32> %16, <4 x i32> %10, <4 x i32> %17, i8 106)
  %19 = add <4 x i32> %7, %18
  %20 = icmp ugt <4 x i32> %7, %19
  %21 = sext <4 x i1> %20 to <4 x i32>
  %22 = bitcast <4 x i32> %21 to <8 x i16>
  %23 = call <4 x i16> @llvm.genx.rdregioni.v4i16.v8i16.i16(<8 x i16> %22, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %24 = sext <4 x i16> %23 to <4 x i32>
  %25 = sub <4 x i32> zeroinitializer, %24
  %26 = call <4 x i32> @llvm.genx.add3.v4i32.v4i32(<4 x i32> %25, <4 x i32> %2, <4 x i32> %15)
  %27 = lshr <4 x i32> %26, <i32 1, i32 1, i32 1, i32 1>
  ret <4 x i32> %27
}

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i8> @llvm.genx.rdregioni.v4i8.v32i8.i16(<32 x i8>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.uumad.v4i32.v4i32(<4 x i32>, <4 x i32>, <4 x i32>) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.bfn.v4i32.v4i32(<4 x i32>, <4 x i32>, <4 x i32>, i8) #0

; Function Attrs: nounwind memory(none)
declare <4 x i16> @llvm.genx.rdregioni.v4i16.v8i16.i16(<8 x i16>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.add3.v4i32.v4i32(<4 x i32>, <4 x i32>, <4 x i32>) #0

attributes #0 = { nounwind memory(none) }
