define <8 x i32> @crosses_rows(<32 x i32> %v) {
  %tile = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %v, i32 8, i32 4, i32 1, i16 0, i32 undef)
  %1 = call <16 x i32> @llvm.genx.smax.v16i32.v16i32(<16 x i32> %tile, <16 x i32> <i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648>)
  %run = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %1, i32 0, i32 8, i32 1, i16 8, i32 undef)
  ret <8 x i32> %run
}

define <2 x i32> @misaligned(<16 x i8> %v) {
  %bytes = call <8 x i8> @llvm.genx.rdregioni.v8i8.v16i8.i16(<16 x i8> %v, i32 0, i32 8, i32 1, i16 1, i32 undef)
  %1 = call <8 x i8> @llvm.genx.smax.v8i8.v8i8(<8 x i8> %bytes, <8 x i8> <i8 -128, i8 -128, i8 -128, i8 -128, i8 -128, i8 -128, i8 -128, i8 -128>)
  %words = bitcast <8 x i8> %1 to <2 x i32>
  ret <2 x i32> %words
}

define <2 x i32> @aligned(<16 x i8> %v) {
  %bytes = call <8 x i8> @llvm.genx.rdregioni.v8i8.v16i8.i16(<16 x i8> %v, i32 0, i32 8, i32 1, i16 4, i32 undef)
  %words = bitcast <8 x i8> %bytes to <2 x i32>
  ret <2 x i32> %words
}

define <6 x i32> @nearly_periodic(<32 x i32> %v) {
  %1 = call <6 x i16> @llvm.genx.smax.v6i16.v6i16(<6 x i16> <i16 0, i16 4, i16 32, i16 36, i16 40, i16 44>, <6 x i16> <i16 -32768, i16 -32768, i16 -32768, i16 -32768, i16 -32768, i16 -32768>)
  %picked = call <6 x i32> @llvm.genx.rdregioni.v6i32.v32i32.v6i16(<32 x i32> %v, i32 0, i32 1, i32 0, <6 x i16> %1, i32 undef)
  ret <6 x i32> %picked
}

declare <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32>, i32, i32, i32, i16, i32)

declare <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)

declare <8 x i8> @llvm.genx.rdregioni.v8i8.v16i8.i16(<16 x i8>, i32, i32, i32, i16, i32)

declare <6 x i32> @llvm.genx.rdregioni.v6i32.v32i32.v6i16(<32 x i32>, i32, i32, i32, <6 x i16>, i32)

; Function Attrs: nounwind memory(none)
declare <16 x i32> @llvm.genx.smax.v16i32.v16i32(<16 x i32>, <16 x i32>) #0

; Function Attrs: nounwind memory(none)
declare <8 x i8> @llvm.genx.smax.v8i8.v8i8(<8 x i8>, <8 x i8>) #0

; Function Attrs: nounwind memory(none)
declare <6 x i16> @llvm.genx.smax.v6i16.v6i16(<6 x i16>, <6 x i16>) #0

attributes #0 = { nounwind memory(none) }
