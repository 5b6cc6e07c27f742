define <16 x i32> @nested_and_masked(<16 x i32> %v, <2 x i32> %x, <2 x i1> %mask) {
  %w = call <16 x i32> @llvm.genx.wrregioni.v16i32.v2i32.i16.v2i1(<16 x i32> %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 12, i32 undef, <2 x i1> %mask)
  ret <16 x i32> %w
}

define <4 x i32> @read_of_join(<4 x i32> %lo, <4 x i32> %hi) {
  ret <4 x i32> %lo
}

define <8 x i32> @join_of_split(<8 x i32> %v) {
  ret <8 x i32> %v
}

define <4 x i32> @keeps_baling(<8 x i32> %v, <4 x i32> %x, <8 x i32>* %out) {
  %sum = add <4 x i32> %x, %x
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %v, <4 x i32> %sum, i32 0, i32 4, i32 1, i16 16, i32 undef, i1 true)
  store <8 x i32> %w, <8 x i32>* %out, align 32
  %again = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %w, i32 0, i32 4, i32 1, i16 16, i32 undef)
  ret <4 x i32> %again
}

define <8 x i32> @overwritten(<8 x i32> %v, <2 x i32> %x, <4 x i32> %y) {
  %second = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %v, <4 x i32> %y, i32 0, i32 4, i32 1, i16 0, i32 undef, i1 true)
  ret <8 x i32> %second
}

define <4 x i32> @masked_constant() {
  ret <4 x i32> <i32 0, i32 0, i32 0, i32 8>
}

define <4 x i32> @undef_over_poison(<4 x i32> %v) {
  %w = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %v, <2 x i32> undef, i32 0, i32 2, i32 1, i16 0, i32 undef, i1 true)
  ret <4 x i32> %w
}

declare <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)

declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)

declare <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.v2i1(<8 x i32>, <2 x i32>, i32, i32, i32, i16, i32, <2 x i1>)

declare <16 x i32> @llvm.genx.wrregioni.v16i32.v8i32.i16.i1(<16 x i32>, <8 x i32>, i32, i32, i32, i16, i32, i1)

declare <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32>, <4 x i32>, i32, i32, i32, i16, i32, i1)

declare <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1)

declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, <2 x i1>)

declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1)

; Function Attrs: nounwind memory(none)
declare <16 x i32> @llvm.genx.wrregioni.v16i32.v2i32.i16.v2i1(<16 x i32>, <2 x i32>, i32, i32, i32, i16, i32, <2 x i1>) #0

attributes #0 = { nounwind memory(none) }
