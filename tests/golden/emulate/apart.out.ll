define <4 x i64> @mix(<4 x i64> %seed, <4 x i64> %step, i32 %n) {
entry:
  %0 = bitcast <4 x i64> %seed to <8 x i32>
  %1 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %0, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %2 = bitcast <4 x i64> %seed to <8 x i32>
  %3 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %2, i32 0, i32 4, i32 2, i16 4, i32 undef)
  br label %loop

loop:                                             ; preds = %loop, %entry
  %4 = phi <4 x i32> [ %1, %entry ], [ %18, %loop ]
  %5 = phi <4 x i32> [ %3, %entry ], [ %16, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %6 = bitcast <4 x i64> %step to <8 x i32>
  %7 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %6, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %8 = add <4 x i32> %4, %7
  %9 = icmp ugt <4 x i32> %7, %8
  %10 = sext <4 x i1> %9 to <4 x i32>
  %11 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %6, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %12 = add <4 x i32> %11, %5
  %13 = bitcast <4 x i32> %10 to <8 x i16>
  %14 = call <4 x i16> @llvm.genx.rdregioni.v4i16.v8i16.i16(<8 x i16> %13, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %15 = sext <4 x i16> %14 to <4 x i32>
  %16 = call <4 x i32> @llvm.genx.ssmad.v4i32.v4i32(<4 x i32> %15, <4 x i32> <i32 -1, i32 -1, i32 -1, i32 -1>, <4 x i32> %12)
  %17 = lshr <4 x i32> %16, <i32 1, i32 1, i32 1, i32 1>
  %18 = xor <4 x i32> %8, %17
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done

done:                                             ; preds = %loop
  %19 = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> undef, <4 x i32> %18, i32 0, i32 4, i32 2, i16 0, i32 undef, i1 true)
  %20 = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %19, <4 x i32> %16, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  %21 = bitcast <8 x i32> %20 to <4 x i64>
  ret <4 x i64> %21
}

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i16> @llvm.genx.rdregioni.v4i16.v8i16.i16(<8 x i16>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.ssmad.v4i32.v4i32(<4 x i32>, <4 x i32>, <4 x i32>) #0

; Function Attrs: nounwind memory(none)
declare <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32>, <4 x i32>, i32, i32, i32, i16, i32, i1) #0

attributes #0 = { nounwind memory(none) }
