; Intel's driver would fold the sign extension into the conversion, and the negation into the comparison, and get both
; wrong. Each goes through a multiply that it leaves alone.
; RUN: genx-opt -passes=genx-emulate -mcpu=XeLP -S %s

; CHECK-LABEL: @extended(
; CHECK: [[COPY:%[0-9]+]] = call <2 x i32> @llvm.genx.ssmul
; CHECK-NEXT: uitofp <2 x i32> [[COPY]]
define <2 x float> @extended(<2 x i16> %x) {
  %word = sext <2 x i16> %x to <2 x i32>
  %wide = zext <2 x i32> %word to <2 x i64>
  %float = uitofp <2 x i64> %wide to <2 x float>
  ret <2 x float> %float
}

; CHECK-LABEL: @negated(
; CHECK-NOT: sub
; CHECK: @llvm.genx.ssmul
define i1 @negated(i32 %x, i32 %y) {
  %minus = sub i32 0, %x
  %left = zext i32 %minus to i64
  %right = zext i32 %y to i64
  %less = icmp ult i64 %left, %right
  ret i1 %less
}

; The driver would find this negation by itself.
; CHECK-LABEL: @cancelled(
; CHECK: [[COPY:%[0-9]+]] = call i32 @llvm.genx.ssmul
; CHECK: icmp {{.*}}[[COPY]]
define i1 @cancelled(i64 %x, i64 %y, i64* %out) {
  %gap = sub i64 %x, %y
  store i64 %gap, i64* %out
  %minus = sub i64 %gap, %x
  %left = and i64 %minus, 4294967295
  %right = lshr i64 %x, 32
  %less = icmp ult i64 %left, %right
  ret i1 %less
}

; The driver gets smulh by a small negative constant wrong, unless that is in a register.
; CHECK-LABEL: @by_negative(
; CHECK: [[FACTOR:%[0-9]+]] = call i32 @llvm.genx.smax.i32.i32(i32 -1168, i32 -2147483648)
; CHECK: @llvm.genx.smulh.i32.i32(i32 %x, i32 [[FACTOR]])
define i64 @by_negative(i32 %x) {
  %wide = sext i32 %x to i64
  %product = mul i64 %wide, -1168
  ret i64 %product
}

; A subtraction that is read into the graph is computed in each block that needs it.
; CHECK-LABEL: @in_both_arms(
; CHECK: left:
; CHECK: @llvm.genx.ssmad
; CHECK: right:
; CHECK: @llvm.genx.ssmad
define i1 @in_both_arms(i32 %x, i32 %y, i64 %z, i1 %side) {
  %gap = sub i32 %x, %y
  br i1 %side, label %left, label %right
left:
  %unsigned = zext i32 %gap to i64
  %below = icmp ult i64 %unsigned, %z
  ret i1 %below
right:
  %signed = sext i32 %gap to i64
  %above = icmp ugt i64 %signed, %z
  ret i1 %above
}
