@state = internal global <2 x i64> zeroinitializer #0

define <2 x i64> @swap(<2 x i64> %new) {
  %old = call <2 x i64> @llvm.genx.vload.v2i64.p0v2i64(<2 x i64>* @state)
  %1 = bitcast <2 x i64> %old to <4 x i32>
  %2 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %1, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %3 = add <2 x i32> %2, <i32 1, i32 1>
  %4 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %1, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %5 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %4, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %6 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %5, <2 x i32> %3, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %7 = bitcast <4 x i32> %6 to <2 x i64>
  call void @llvm.genx.vstore.v2i64.p0v2i64(<2 x i64> %new, <2 x i64>* @state)
  %8 = bitcast <2 x i64> %7 to <4 x i32>
  %9 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %8, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %10 = bitcast <2 x i64> %new to <4 x i32>
  %11 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %10, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %12 = xor <2 x i32> %9, %11
  %13 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %8, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %14 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %10, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %15 = xor <2 x i32> %13, %14
  %16 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %12, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %17 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %16, <2 x i32> %15, i32 0, i32 2, i32 2, i16 4, i32 undef, i1 true)
  %18 = bitcast <4 x i32> %17 to <2 x i64>
  ret <2 x i64> %18
}

declare <2 x i64> @llvm.genx.vload.v2i64.p0v2i64(<2 x i64>*)

declare void @llvm.genx.vstore.v2i64.p0v2i64(<2 x i64>, <2 x i64>*)

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32) #1

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1) #1

attributes #0 = { "genx_volatile" }
attributes #1 = { nounwind memory(none) }
