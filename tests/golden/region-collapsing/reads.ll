; RUN: genx-opt -passes=genx-region-collapsing -S %s

; CHECK-LABEL: @nested
; CHECK-NEXT: %mid = {{.*}} %v, i32 0, i32 4, i32 2, i16 20,
define <4 x i32> @nested(<16 x i32> %v) {
  %odd = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %v, i32 0, i32 8, i32 2, i16 4, i32 undef)
  %mid = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %odd, i32 0, i32 4, i32 1, i16 8, i32 undef)
  ret <4 x i32> %mid
}

; The top 16 bits of each low half.
; CHECK-LABEL: @through_bitcast
; CHECK: %top = {{.*}}(<32 x i16> %{{.*}}, i32 0, i32 8, i32 4, i16 2,
define <8 x i16> @through_bitcast(<16 x i32> %v) {
  %low = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %v, i32 0, i32 8, i32 2, i16 0, i32 undef)
  %words = bitcast <8 x i32> %low to <16 x i16>
  %top = call <8 x i16> @llvm.genx.rdregioni.v8i16.v16i16.i16(<16 x i16> %words, i32 0, i32 8, i32 2, i16 2, i32 undef)
  ret <8 x i16> %top
}

; CHECK-LABEL: @through_extend
; CHECK-NEXT: %v, i32 0, i32 4, i32 2, i16 10,
; CHECK-NEXT: %half = sext <4 x i8>
define <4 x i32> @through_extend(<32 x i8> %v) {
  %bytes = call <8 x i8> @llvm.genx.rdregioni.v8i8.v32i8.i16(<32 x i8> %v, i32 0, i32 8, i32 2, i16 2, i32 undef)
  %wide = sext <8 x i8> %bytes to <8 x i32>
  %half = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %wide, i32 0, i32 4, i32 1, i16 16, i32 undef)
  ret <4 x i32> %half
}

; The parent width keeps the inner row within one row of the tile.
; CHECK-LABEL: @indirect_row
; CHECK: %row = {{.*}}(<64 x float> %v, i32 0, i32 4, i32 1, i16 %{{.*}}, i32 4)
define <4 x float> @indirect_row(<64 x float> %v, i16 %at) {
  %tile = call <16 x float> @llvm.genx.rdregionf.v16f32.v64f32.i16(<64 x float> %v, i32 8, i32 4, i32 1, i16 16, i32 undef)
  %row = call <4 x float> @llvm.genx.rdregionf.v4f32.v16f32.i16(<16 x float> %tile, i32 0, i32 4, i32 1, i16 %at, i32 4)
  ret <4 x float> %row
}

; CHECK-LABEL: @indirect_without_promise
; CHECK: %row = {{.*}}(<16 x float> %tile,
define <4 x float> @indirect_without_promise(<64 x float> %v, i16 %at) {
  %tile = call <16 x float> @llvm.genx.rdregionf.v16f32.v64f32.i16(<64 x float> %v, i32 8, i32 4, i32 1, i16 16, i32 undef)
  %row = call <4 x float> @llvm.genx.rdregionf.v4f32.v16f32.i16(<16 x float> %tile, i32 0, i32 4, i32 1, i16 %at, i32 undef)
  ret <4 x float> %row
}

; Elements 1, 4 and 9, 12 are one region with a stride of 3, but the hardware has no such stride.
; CHECK-LABEL: @dearer
; CHECK: %pairs = {{.*}}(<16 x i16> %tile,
define <4 x i16> @dearer(<32 x i16> %v, <16 x i16>* %out) {
  %tile = call <16 x i16> @llvm.genx.rdregioni.v16i16.v32i16.i16(<32 x i16> %v, i32 4, i32 2, i32 1, i16 0, i32 undef)
  store <16 x i16> %tile, <16 x i16>* %out
  %pairs = call <4 x i16> @llvm.genx.rdregioni.v4i16.v16i16.i16(<16 x i16> %tile, i32 4, i32 2, i32 1, i16 2, i32 undef)
  ret <4 x i16> %pairs
}

; CHECK-LABEL: @constant
; CHECK-NEXT: ret <2 x i32> <i32 40, i32 20>
define <2 x i32> @constant() {
  %two = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> <i32 10, i32 20, i32 30, i32 40>, i32 0, i32 2, i32 -2, i16 12, i32 undef)
  ret <2 x i32> %two
}

; CHECK-LABEL: @row_offsets
; CHECK-NEXT: %v, i32 8, i32 2, i32 1, i16 4,
define <4 x i32> @row_offsets(<16 x i32> %v) {
  %rows = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.v2i16(<16 x i32> %v, i32 0, i32 2, i32 1, <2 x i16> <i16 4, i16 36>, i32 undef)
  ret <4 x i32> %rows
}

declare <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <8 x i16> @llvm.genx.rdregioni.v8i16.v16i16.i16(<16 x i16>, i32, i32, i32, i16, i32)
declare <8 x i8> @llvm.genx.rdregioni.v8i8.v32i8.i16(<32 x i8>, i32, i32, i32, i16, i32)
declare <16 x float> @llvm.genx.rdregionf.v16f32.v64f32.i16(<64 x float>, i32, i32, i32, i16, i32)
declare <4 x float> @llvm.genx.rdregionf.v4f32.v16f32.i16(<16 x float>, i32, i32, i32, i16, i32)
declare <16 x i16> @llvm.genx.rdregioni.v16i16.v32i16.i16(<32 x i16>, i32, i32, i32, i16, i32)
declare <4 x i16> @llvm.genx.rdregioni.v4i16.v16i16.i16(<16 x i16>, i32, i32, i32, i16, i32)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.v2i16(<16 x i32>, i32, i32, i32, <2 x i16>, i32)
