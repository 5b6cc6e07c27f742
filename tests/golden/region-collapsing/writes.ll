; RUN: genx-opt -passes=genx-region-collapsing -S %s

; CHECK-LABEL: @nested_and_masked
; CHECK-NEXT: %w = {{.*}} %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 12, i32 undef, <2 x i1> %mask)
; CHECK-NEXT: ret
define <16 x i32> @nested_and_masked(<16 x i32> %v, <2 x i32> %x, <2 x i1> %mask) {
  %odd = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %v, i32 0, i32 8, i32 2, i16 4, i32 undef)
  %more = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.v2i1(<8 x i32> %odd, <2 x i32> %x, i32 0, i32 2, i32 1, i16 4, i32 undef, <2 x i1> %mask)
  %w = call <16 x i32> @llvm.genx.wrregioni.v16i32.v8i32.i16.i1(<16 x i32> %v, <8 x i32> %more, i32 0, i32 8, i32 2, i16 4, i32 undef, i1 true)
  ret <16 x i32> %w
}

; CHECK-LABEL: @read_of_join
; CHECK-NEXT: ret <4 x i32> %lo
define <4 x i32> @read_of_join(<4 x i32> %lo, <4 x i32> %hi) {
  %half = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> undef, <4 x i32> %lo, i32 0, i32 4, i32 2, i16 0, i32 undef, i1 true)
  %both = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %half, <4 x i32> %hi, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  %wide = bitcast <8 x i32> %both to <4 x i64>
  %words = bitcast <4 x i64> %wide to <8 x i32>
  %again = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %words, i32 0, i32 4, i32 2, i16 0, i32 undef)
  ret <4 x i32> %again
}

; CHECK-LABEL: @join_of_split
; CHECK-NEXT: ret <8 x i32> %v
define <8 x i32> @join_of_split(<8 x i32> %v) {
  %lo = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %hi = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %v, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %half = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> undef, <4 x i32> %lo, i32 0, i32 4, i32 2, i16 0, i32 undef, i1 true)
  %both = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %half, <4 x i32> %hi, i32 0, i32 4, i32 2, i16 4, i32 undef, i1 true)
  ret <8 x i32> %both
}

; The write stays, and the add can write straight into the vector only while it has one use.
; CHECK-LABEL: @keeps_baling
; CHECK: %again = {{.*}}(<8 x i32> %w,
define <4 x i32> @keeps_baling(<8 x i32> %v, <4 x i32> %x, <8 x i32>* %out) {
  %sum = add <4 x i32> %x, %x
  %w = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %v, <4 x i32> %sum, i32 0, i32 4, i32 1, i16 16, i32 undef, i1 true)
  store <8 x i32> %w, <8 x i32>* %out
  %again = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %w, i32 0, i32 4, i32 1, i16 16, i32 undef)
  ret <4 x i32> %again
}

; CHECK-LABEL: @overwritten
; CHECK-NEXT: %second = {{.*}} %v, <4 x i32> %y,
define <8 x i32> @overwritten(<8 x i32> %v, <2 x i32> %x, <4 x i32> %y) {
  %first = call <8 x i32> @llvm.genx.wrregioni.v8i32.v2i32.i16.i1(<8 x i32> %v, <2 x i32> %x, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %second = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.i1(<8 x i32> %first, <4 x i32> %y, i32 0, i32 4, i32 1, i16 0, i32 undef, i1 true)
  ret <8 x i32> %second
}

; CHECK-LABEL: @masked_constant
; CHECK-NEXT: ret <4 x i32> <i32 0, i32 0, i32 0, i32 8>
define <4 x i32> @masked_constant() {
  %w = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32> zeroinitializer, <2 x i32> <i32 7, i32 8>, i32 0, i32 2, i32 2, i16 4, i32 undef, <2 x i1> <i1 false, i1 true>)
  ret <4 x i32> %w
}

; A lane of %v may be poison, which undef may not become.
; CHECK-LABEL: @undef_over_poison
; CHECK-NEXT: wrregion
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
