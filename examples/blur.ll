; A 3x3 box blur of an RGB picture. Each thread makes a tile of 4x4 pixels.
;   genx-run examples/blur.ll --arg from=rgb:photo.png --out to=blurred.png --groups 160,120
target triple = "spir64-unknown-unknown"

define dllexport spir_kernel void @blur(i32 %from, i32 %to) "VCFunction" {
  %column = call i32 @llvm.genx.group.id.x()
  %row = call i32 @llvm.genx.group.id.y()
  %x = mul i32 %column, 12
  %y = mul i32 %row, 4
  %left = sub i32 %x, 3
  %top = sub i32 %y, 1

  ; The tile and a border of one pixel: 6 rows of 18 bytes, each padded to 32.
  %bytes = call <192 x i8> @llvm.genx.media.ld.v192i8(i32 0, i32 %from, i32 0, i32 18, i32 %left, i32 %top)
  %wide = zext <192 x i8> %bytes to <192 x i16>

  %west = call <72 x i16> @llvm.genx.rdregioni.v72i16.v192i16.i16(<192 x i16> %wide, i32 32, i32 12, i32 1, i16 0, i32 undef)
  %here = call <72 x i16> @llvm.genx.rdregioni.v72i16.v192i16.i16(<192 x i16> %wide, i32 32, i32 12, i32 1, i16 6, i32 undef)
  %east = call <72 x i16> @llvm.genx.rdregioni.v72i16.v192i16.i16(<192 x i16> %wide, i32 32, i32 12, i32 1, i16 12, i32 undef)
  %two = add <72 x i16> %west, %here
  %rows = add <72 x i16> %two, %east

  %north = call <48 x i16> @llvm.genx.rdregioni.v48i16.v72i16.i16(<72 x i16> %rows, i32 0, i32 48, i32 1, i16 0, i32 undef)
  %middle = call <48 x i16> @llvm.genx.rdregioni.v48i16.v72i16.i16(<72 x i16> %rows, i32 0, i32 48, i32 1, i16 24, i32 undef)
  %south = call <48 x i16> @llvm.genx.rdregioni.v48i16.v72i16.i16(<72 x i16> %rows, i32 0, i32 48, i32 1, i16 48, i32 undef)
  %six = add <48 x i16> %north, %middle
  %sum = add <48 x i16> %six, %south

  %nine = call <48 x i16> @llvm.genx.rdregioni.v48i16.v1i16.i16(<1 x i16> <i16 9>, i32 0, i32 48, i32 0, i16 0, i32 undef)
  %mean = udiv <48 x i16> %sum, %nine
  %tile = trunc <48 x i16> %mean to <48 x i8>
  %padded = call <64 x i8> @llvm.genx.wrregioni.v64i8.v48i8.i16.i1(<64 x i8> undef, <48 x i8> %tile, i32 16, i32 12, i32 1, i16 0, i32 undef, i1 true)
  call void @llvm.genx.media.st.v64i8(i32 0, i32 %to, i32 0, i32 12, i32 %x, i32 %y, <64 x i8> %padded)
  ret void
}

declare i32 @llvm.genx.group.id.x()
declare i32 @llvm.genx.group.id.y()
declare <192 x i8> @llvm.genx.media.ld.v192i8(i32, i32, i32, i32, i32, i32)
declare void @llvm.genx.media.st.v64i8(i32, i32, i32, i32, i32, i32, <64 x i8>)
declare <72 x i16> @llvm.genx.rdregioni.v72i16.v192i16.i16(<192 x i16>, i32, i32, i32, i16, i32)
declare <48 x i16> @llvm.genx.rdregioni.v48i16.v72i16.i16(<72 x i16>, i32, i32, i32, i16, i32)
declare <48 x i16> @llvm.genx.rdregioni.v48i16.v1i16.i16(<1 x i16>, i32, i32, i32, i16, i32)
declare <64 x i8> @llvm.genx.wrregioni.v64i8.v48i8.i16.i1(<64 x i8>, <48 x i8>, i32, i32, i32, i16, i32, i1)
