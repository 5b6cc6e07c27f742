define <16 x float> @adjacent(ptr addrspace(1) %in, i32 %i) {
  %even = shl i32 %i, 1
  %odd = add i32 %even, 1
  %odd.wide = zext i32 %odd to i64
  %second = getelementptr <16 x float>, ptr addrspace(1) %in, i64 %odd.wide
  %1 = getelementptr i8, ptr addrspace(1) %second, i64 -64
  %2 = load <32 x i32>, ptr addrspace(1) %1, align 64
  %3 = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %2, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %y = bitcast <16 x i32> %3 to <16 x float>
  %4 = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %2, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %x = bitcast <16 x i32> %4 to <16 x float>
  %sum = fadd <16 x float> %x, %y
  ret <16 x float> %sum
}

define void @may_wrap(ptr addrspace(1) %out, i32 %i, <16 x i32> %x) {
  %after = add i32 %i, 1
  %i.wide = zext i32 %i to i64
  %after.wide = zext i32 %after to i64
  %first = getelementptr <16 x i32>, ptr addrspace(1) %out, i64 %i.wide
  %second = getelementptr <16 x i32>, ptr addrspace(1) %out, i64 %after.wide
  store <16 x i32> %x, ptr addrspace(1) %first, align 64
  store <16 x i32> %x, ptr addrspace(1) %second, align 64
  ret void
}

define <16 x i32> @may_alias(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr <16 x i32>, ptr addrspace(1) %in, i64 1
  %x = load <16 x i32>, ptr addrspace(1) %in, align 64
  store <16 x i32> %x, ptr addrspace(1) %out, align 64
  %1 = getelementptr i8, ptr addrspace(1) %second, i64 -64
  %2 = load <32 x i32>, ptr addrspace(1) %1, align 64
  %y = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %2, i32 0, i32 16, i32 1, i16 64, i32 undef)
  %z = call <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32> %2, i32 0, i32 16, i32 1, i16 0, i32 undef)
  %sum = add <16 x i32> %y, %z
  ret <16 x i32> %sum
}

define i32 @cannot_alias(ptr addrspace(1) noalias %out, ptr addrspace(1) %in) {
  %x = load i32, ptr addrspace(1) %in, align 4
  store i32 %x, ptr addrspace(1) %out, align 4
  ret i32 %x
}

define void @ordered(ptr addrspace(1) %in) {
  %second = getelementptr <16 x i32>, ptr addrspace(1) %in, i64 1
  %x = load volatile <16 x i32>, ptr addrspace(1) %in, align 64
  %y = load volatile <16 x i32>, ptr addrspace(1) %second, align 64
  %z = load atomic i32, ptr addrspace(1) %in monotonic, align 4
  %w = load atomic i32, ptr addrspace(1) %in monotonic, align 4
  ret void
}

define void @wide(ptr addrspace(1) %out, <32 x i64> %x) {
  %1 = bitcast <32 x i64> %x to <64 x i32>
  %2 = call <32 x i32> @llvm.genx.rdregioni.v32i32.v64i32.i16(<64 x i32> %1, i32 0, i32 32, i32 1, i16 0, i32 undef)
  store <32 x i32> %2, ptr addrspace(1) %out, align 256
  %3 = call <32 x i32> @llvm.genx.rdregioni.v32i32.v64i32.i16(<64 x i32> %1, i32 0, i32 32, i32 1, i16 128, i32 undef)
  %4 = getelementptr i8, ptr addrspace(1) %out, i64 128
  store <32 x i32> %3, ptr addrspace(1) %4, align 128
  ret void
}

define <128 x i16> @narrow_lanes(ptr addrspace(1) %out, ptr addrspace(1) %in, <32 x i8> %bytes, <4 x i64> %longs) {
  %1 = call <64 x i8> @llvm.genx.wrregioni.v64i8.v32i8.i16.i1(<64 x i8> undef, <32 x i8> %bytes, i32 0, i32 32, i32 1, i16 0, i32 undef, i1 true)
  %2 = bitcast <4 x i64> %longs to <32 x i8>
  %3 = call <64 x i8> @llvm.genx.wrregioni.v64i8.v32i8.i16.i1(<64 x i8> %1, <32 x i8> %2, i32 0, i32 32, i32 1, i16 32, i32 undef, i1 true)
  store <64 x i8> %3, ptr addrspace(1) %out, align 32
  %4 = load <64 x i16>, ptr addrspace(1) %in, align 32
  %5 = call <128 x i16> @llvm.genx.wrregioni.v128i16.v64i16.i16.i1(<128 x i16> undef, <64 x i16> %4, i32 0, i32 64, i32 1, i16 0, i32 undef, i1 true)
  %6 = getelementptr i8, ptr addrspace(1) %in, i64 128
  %7 = load <64 x i16>, ptr addrspace(1) %6, align 32
  %shorts = call <128 x i16> @llvm.genx.wrregioni.v128i16.v64i16.i16.i1(<128 x i16> %5, <64 x i16> %7, i32 0, i32 64, i32 1, i16 128, i32 undef, i1 true)
  ret <128 x i16> %shorts
}

define <12 x i64> @odd_size(ptr addrspace(1) %in) {
  %1 = load <16 x i32>, ptr addrspace(1) %in, align 32
  %2 = call <24 x i32> @llvm.genx.wrregioni.v24i32.v16i32.i16.i1(<24 x i32> undef, <16 x i32> %1, i32 0, i32 16, i32 1, i16 0, i32 undef, i1 true)
  %3 = getelementptr i8, ptr addrspace(1) %in, i64 64
  %4 = load <8 x i32>, ptr addrspace(1) %3, align 32
  %5 = call <24 x i32> @llvm.genx.wrregioni.v24i32.v8i32.i16.i1(<24 x i32> %2, <8 x i32> %4, i32 0, i32 8, i32 1, i16 64, i32 undef, i1 true)
  %x = bitcast <24 x i32> %5 to <12 x i64>
  ret <12 x i64> %x
}

define <3 x float> @no_blocks(ptr addrspace(1) %out, ptr addrspace(1) %packed, ptr addrspace(1) %in, <4 x i64> %x) {
  %1 = ptrtoint ptr addrspace(1) %in to i64
  %2 = insertelement <4 x i64> undef, i64 %1, i32 0
  %3 = shufflevector <4 x i64> %2, <4 x i64> undef, <4 x i32> zeroinitializer
  %4 = add <4 x i64> %3, <i64 0, i64 4, i64 8, i64 12>
  %5 = call <4 x float> @llvm.genx.svm.gather.v4f32.v4i1.v4i64(<4 x i1> <i1 true, i1 true, i1 true, i1 false>, i32 0, <4 x i64> %4, <4 x float> undef)
  %point = call <3 x float> @llvm.genx.rdregionf.v3f32.v4f32.i16(<4 x float> %5, i32 0, i32 3, i32 1, i16 0, i32 undef)
  %6 = ptrtoint ptr addrspace(1) %out to i64
  %7 = insertelement <4 x i64> undef, i64 %6, i32 0
  %8 = shufflevector <4 x i64> %7, <4 x i64> undef, <4 x i32> zeroinitializer
  %9 = add <4 x i64> %8, <i64 0, i64 8, i64 16, i64 24>
  call void @llvm.genx.svm.scatter.v4i1.v4i64.v4i64(<4 x i1> <i1 true, i1 true, i1 true, i1 true>, i32 0, <4 x i64> %9, <4 x i64> %x)
  store <4 x i64> %x, ptr addrspace(1) %packed, align 4
  ret <3 x float> %point
}

define void @adjacent_scatters(ptr addrspace(1) %out, <2 x i64> %x, <2 x double> %y) {
  %1 = call <4 x i64> @llvm.genx.wrregioni.v4i64.v2i64.i16.i1(<4 x i64> undef, <2 x i64> %x, i32 0, i32 2, i32 1, i16 0, i32 undef, i1 true)
  %2 = bitcast <2 x double> %y to <2 x i64>
  %3 = call <4 x i64> @llvm.genx.wrregioni.v4i64.v2i64.i16.i1(<4 x i64> %1, <2 x i64> %2, i32 0, i32 2, i32 1, i16 16, i32 undef, i1 true)
  %4 = ptrtoint ptr addrspace(1) %out to i64
  %5 = insertelement <4 x i64> undef, i64 %4, i32 0
  %6 = shufflevector <4 x i64> %5, <4 x i64> undef, <4 x i32> zeroinitializer
  %7 = add <4 x i64> %6, <i64 40, i64 48, i64 56, i64 64>
  call void @llvm.genx.svm.scatter.v4i1.v4i64.v4i64(<4 x i1> <i1 true, i1 true, i1 true, i1 true>, i32 0, <4 x i64> %7, <4 x i64> %3)
  ret void
}

; Function Attrs: nounwind memory(none)
declare <16 x i32> @llvm.genx.rdregioni.v16i32.v32i32.i16(<32 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <32 x i32> @llvm.genx.rdregioni.v32i32.v64i32.i16(<64 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <64 x i8> @llvm.genx.wrregioni.v64i8.v32i8.i16.i1(<64 x i8>, <32 x i8>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare <128 x i16> @llvm.genx.wrregioni.v128i16.v64i16.i16.i1(<128 x i16>, <64 x i16>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare <24 x i32> @llvm.genx.wrregioni.v24i32.v16i32.i16.i1(<24 x i32>, <16 x i32>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare <24 x i32> @llvm.genx.wrregioni.v24i32.v8i32.i16.i1(<24 x i32>, <8 x i32>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind
declare <4 x float> @llvm.genx.svm.gather.v4f32.v4i1.v4i64(<4 x i1>, i32, <4 x i64>, <4 x float>) #1

; Function Attrs: nounwind memory(none)
declare <3 x float> @llvm.genx.rdregionf.v3f32.v4f32.i16(<4 x float>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind
declare void @llvm.genx.svm.scatter.v4i1.v4i64.v4i64(<4 x i1>, i32, <4 x i64>, <4 x i64>) #1

; Function Attrs: nounwind memory(none)
declare <4 x i64> @llvm.genx.wrregioni.v4i64.v2i64.i16.i1(<4 x i64>, <2 x i64>, i32, i32, i32, i16, i32, i1) #0

attributes #0 = { nounwind memory(none) }
attributes #1 = { nounwind }
