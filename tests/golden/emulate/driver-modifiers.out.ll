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

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.ssmul.v2i32.v2i32(<2 x i32>, <2 x i32>) #0

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.ssmul.i32.i32(i32, i32) #0

attributes #0 = { nounwind memory(none) }
