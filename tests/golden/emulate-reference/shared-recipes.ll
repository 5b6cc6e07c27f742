; An operation that has no checked text takes the shared recipe, less the words that it does not need.
; RUN: genx-opt -GenXEmulate -mcpu=XeLP -S %s

; CHECK-LABEL: @rotate(
; CHECK-NOT: @llvm.fshl
; CHECK: ret
define <2 x i64> @rotate(<2 x i64> %x, <2 x i64> %n) {
  %y = call <2 x i64> @llvm.fshl.v2i64(<2 x i64> %x, <2 x i64> %x, <2 x i64> %n)
  ret <2 x i64> %y
}

; CHECK-LABEL: @ones(
; CHECK-COUNT-2: call <1 x i32> @llvm.genx.cbit
define i64 @ones(i64 %x) {
  %y = call i64 @llvm.ctpop.i64(i64 %x)
  ret i64 %y
}

; The driver would turn shifts and masks back into a bswap that it cannot compile.
; CHECK-LABEL: @swap(
; CHECK: @llvm.genx.rdregioni{{.*}}, i32 8, i32 8, i32 -1, i16 7,
define <2 x i64> @swap(<2 x i64> %x) {
  %y = call <2 x i64> @llvm.bswap.v2i64(<2 x i64> %x)
  ret <2 x i64> %y
}

; No GPU has this type, so it is left for the driver to refuse.
; CHECK-LABEL: @widen(
; CHECK-NEXT: zext i64 %x to i128
define i128 @widen(i64 %x) {
  %y = zext i64 %x to i128
  ret i128 %y
}

declare <2 x i64> @llvm.fshl.v2i64(<2 x i64>, <2 x i64>, <2 x i64>)
declare i64 @llvm.ctpop.i64(i64)
declare <2 x i64> @llvm.bswap.v2i64(<2 x i64>)
