define <4 x i32> @nested(<16 x i32> %v) {
  %mid = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %v, i32 0, i32 4, i32 2, i16 20, i32 undef)
  ret <4 x i32> %mid
}

define <8 x i16> @through_bitcast(<16 x i32> %v) {
  %1 = bitcast <16 x i32> %v to <32 x i16>
  %top = call <8 x i16> @llvm.genx.rdregioni.v8i16.v32i16.i16(<32 x i16> %1, i32 0, i32 8, i32 4, i16 2, i32 undef)
  ret <8 x i16> %top
}

define <4 x i32> @through_extend(<32 x i8> %v) {
  %1 = call <4 x i8> @llvm.genx.rdregioni.v4i8.v32i8.i16(<32 x i8> %v, i32 0, i32 4, i32 2, i16 10, i32 undef)
  %half = sext <4 x i8> %1 to <4 x i32>
  ret <4 x i32> %half
}

define <4 x float> @indirect_row(<64 x float> %v, i16 %at) {
  %1 = lshr i16 %at, 4
  %2 = mul i16 %1, 32
  %3 = and i16 %at, 15
  %4 = add i16 %2, %3
  %5 = add i16 %4, 16
  %row = call <4 x float> @llvm.genx.rdregionf.v4f32.v64f32.i16(<64 x float> %v, i32 0, i32 4, i32 1, i16 %5, i32 4)
  ret <4 x float> %row
}

define <4 x float> @indirect_without_promise(<64 x float> %v, i16 %at) {
  %tile = call <16 x float> @llvm.genx.rdregionf.v16f32.v64f32.i16(<64 x float> %v, i32 8, i32 4, i32 1, i16 16, i32 undef)
  %row = call <4 x float> @llvm.genx.rdregionf.v4f32.v16f32.i16(<16 x float> %tile, i32 0, i32 4, i32 1, i16 %at, i32 undef)
  ret <4 x float> %row
}

define <4 x i16> @dearer(<32 x i16> %v, <16 x i16>* %out) {
  %tile = call <16 x i16> @llvm.genx.rdregioni.v16i16.v32i16.i16(<32 x i16> %v, i32 4, i32 2, i32 1, i16 0, i32 undef)
  store <16 x i16> %tile, <16 x i16>* %out, align 32
  %pairs = call <4 x i16> @llvm.genx.rdregioni.v4i16.v16i16.i16(<16 x i16> %tile, i32 4, i32 2, i32 1, i16 2, i32 undef)
  ret <4 x i16> %pairs
}

define <2 x i32> @constant() {
  ret <2 x i32> <i32 40, i32 20>
}

define <4 x i32> @row_offsets(<16 x i32> %v) {
  %rows = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %v, i32 8, i32 2, i32 1, i16 4, i32 undef)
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

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <8 x i16> @llvm.genx.rdregioni.v8i16.v32i16.i16(<32 x i16>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i8> @llvm.genx.rdregioni.v4i8.v32i8.i16(<32 x i8>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x float> @llvm.genx.rdregionf.v4f32.v64f32.i16(<64 x float>, i32, i32, i32, i16, i32) #0

attributes #0 = { nounwind memory(none) }
