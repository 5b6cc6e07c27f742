; RUN: genx-opt -passes=genx-region-collapsing -S %s

; Elements 2, 3, 8, 9, 10, 11, 16, 17 are no region, but Intel's driver takes them for two whole rows.
; CHECK-LABEL: @crosses_rows
; CHECK: [[COPY:%[0-9]+]] = {{.*}}smax{{.*}} %tile, <16 x i32> <i32 -2147483648,
; CHECK-NEXT: %run = {{.*}}(<16 x i32> [[COPY]],
define <8 x i32> @crosses_rows(<32 x i32> %v) {
  %tile = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %v, i32 8, i32 4, i32 1, i16 0, i32 undef)
  %run = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %tile, i32 0, i32 8, i32 1, i16 8, i32 undef)
  ret <8 x i32> %run
}

; The driver would read 32-bit elements at byte 1.
; CHECK-LABEL: @misaligned
; CHECK: smax.v8i8
define <2 x i32> @misaligned(<16 x i8> %v) {
  %bytes = call <8 x i8> @llvm.genx.rdregioni.v8i8.v16i8.i16(<16 x i8> %v, i32 0, i32 8, i32 1, i16 1, i32 undef)
  %words = bitcast <8 x i8> %bytes to <2 x i32>
  ret <2 x i32> %words
}

; CHECK-LABEL: @aligned
; CHECK-NOT: smax
; CHECK: ret
define <2 x i32> @aligned(<16 x i8> %v) {
  %bytes = call <8 x i8> @llvm.genx.rdregioni.v8i8.v16i8.i16(<16 x i8> %v, i32 0, i32 8, i32 1, i16 4, i32 undef)
  %words = bitcast <8 x i8> %bytes to <2 x i32>
  ret <2 x i32> %words
}

; The driver would carry the pattern of the first two offsets on.
; CHECK-LABEL: @nearly_periodic
; CHECK: smax.v6i16
define <6 x i32> @nearly_periodic(<32 x i32> %v) {
  %picked = call <6 x i32> @llvm.genx.rdregioni.v6i32.v32i32.v6i16(<32 x i32> %v, i32 0, i32 1, i32 0, <6 x i16> <i16 0, i16 4, i16 32, i16 36, i16 40, i16 44>, i32 undef)
  ret <6 x i32> %picked
}

declare <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32>, i32, i32, i32, i16, i32)
declare <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)
declare <8 x i8> @llvm.genx.rdregioni.v8i8.v16i8.i16(<16 x i8>, i32, i32, i32, i16, i32)
declare <6 x i32> @llvm.genx.rdregioni.v6i32.v32i32.v6i16(<32 x i32>, i32, i32, i32, <6 x i16>, i32)
