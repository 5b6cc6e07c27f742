define <2 x float> @extended(<2 x i16> %x) {
  %1 = sext <2 x i16> %x to <2 x i32>
  %2 = call <2 x i32> @llvm.genx.ssmul.v2i32.v2i32(<2 x i32> %1, <2 x i32> <i32 1, i32 1>)
  %3 = uitofp <2 x i32> %2 to <2 x float>
  ret <2 x float> %3
}

define i1 @negated(i32 %x, i32 %y) {
  %1 = call i32 @llvm.genx.ssmul.i32.i32(i32 %x, i32 -1)
  %2 = icmp ult i32 %1, %y
  ret i1 %2
}

define i1 @cancelled(i64 %x, i64 %y, i64* %out) {
  %1 = bitcast i64 %x to <2 x i32>
  %2 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %1, i32 0, i32 1, i32 0, i16 0, i32 undef)
  %3 = bitcast i64 %y to <2 x i32>
  %4 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %3, i32 0, i32 1, i32 0, i16 0, i32 undef)
  %5 = sub i32 %2, %4
  %6 = icmp ult i32 %2, %4
  %7 = sext i1 %6 to i32
  %8 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %1, i32 0, i32 1, i32 0, i16 4, i32 undef)
  %9 = bitcast i32 %7 to <2 x i16>
  %10 = call i16 @llvm.genx.rdregioni.i16.v2i16.i16(<2 x i16> %9, i32 0, i32 1, i32 0, i16 0, i32 undef)
  %11 = sext i16 %10 to i32
  %12 = add i32 %8, %11
  %13 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %3, i32 0, i32 1, i32 0, i16 4, i32 undef)
  %14 = sub i32 %12, %13
  %15 = call <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32> undef, i32 %5, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %16 = call <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32> %15, i32 %14, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true)
  %17 = bitcast <2 x i32> %16 to i64
  store i64 %17, i64* %out, align 4
  %18 = sub i32 %5, %2
  %19 = call i32 @llvm.genx.ssmul.i32.i32(i32 %18, i32 1)
  %20 = icmp ugt i32 %8, %19
  ret i1 %20
}

define i64 @by_negative(i32 %x) {
  %1 = mul i32 %x, -1168
  %2 = call i32 @llvm.genx.smax.i32.i32(i32 -1168, i32 -2147483648)
  %3 = call i32 @llvm.genx.smulh.i32.i32(i32 %x, i32 %2)
  %4 = call <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32> undef, i32 %1, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %5 = call <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32> %4, i32 %3, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true)
  %6 = bitcast <2 x i32> %5 to i64
  ret i64 %6
}

define i1 @in_both_arms(i32 %x, i32 %y, i64 %z, i1 %side) {
  br i1 %side, label %left, label %right

left:                                             ; preds = %0
  %1 = call i32 @llvm.genx.ssmad.i32.i32(i32 %y, i32 -1, i32 %x)
  %2 = bitcast i64 %z to <2 x i32>
  %3 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %2, i32 0, i32 1, i32 0, i16 0, i32 undef)
  %4 = icmp ult i32 %1, %3
  %5 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %2, i32 0, i32 1, i32 0, i16 4, i32 undef)
  %6 = icmp ne i32 %5, 0
  %7 = or i1 %4, %6
  ret i1 %7

right:                                            ; preds = %0
  %8 = call i32 @llvm.genx.ssmad.i32.i32(i32 %y, i32 -1, i32 %x)
  %9 = ashr i32 %8, 31
  %10 = bitcast i64 %z to <2 x i32>
  %11 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %10, i32 0, i32 1, i32 0, i16 4, i32 undef)
  %12 = icmp eq i32 %11, %9
  %13 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %10, i32 0, i32 1, i32 0, i16 0, i32 undef)
  %14 = select i1 %12, i32 %13, i32 %11
  %15 = select i1 %12, i32 %8, i32 %9
  %16 = icmp ult i32 %14, %15
  ret i1 %16
}

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.ssmul.v2i32.v2i32(<2 x i32>, <2 x i32>) #0

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.ssmul.i32.i32(i32, i32) #0

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare i16 @llvm.genx.rdregioni.i16.v2i16.i16(<2 x i16>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32>, i32, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.smax.i32.i32(i32, i32) #0

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.smulh.i32.i32(i32, i32) #0

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.ssmad.i32.i32(i32, i32, i32) #0

attributes #0 = { nounwind memory(none) }
