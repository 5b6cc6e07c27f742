target datalayout = "e-p:64:64-p3:32:32"

define ptr @earlier(ptr %a, ptr %b) {
  %1 = ptrtoint ptr %a to i64
  %2 = ptrtoint ptr %b to i64
  %less.iv32cast = bitcast i64 %1 to <2 x i32>
  %less.LoSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %less.iv32cast, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %less.HiSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %less.iv32cast, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %less.iv32cast1 = bitcast i64 %2 to <2 x i32>
  %less.LoSplit1 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %less.iv32cast1, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %less.HiSplit1 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %less.iv32cast1, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %3 = icmp ult <1 x i32> %less.LoSplit, %less.LoSplit1
  %4 = icmp eq <1 x i32> %less.HiSplit, %less.HiSplit1
  %5 = and <1 x i1> %4, %3
  %6 = icmp ult <1 x i32> %less.HiSplit, %less.HiSplit1
  %7 = or <1 x i1> %5, %6
  %less = bitcast <1 x i1> %7 to i1
  %8 = ptrtoint ptr %a to i64
  %9 = ptrtoint ptr %b to i64
  %first.iv32cast = bitcast i64 %8 to <2 x i32>
  %first.LoSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %first.iv32cast, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %first.HiSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %first.iv32cast, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %first.iv32cast1 = bitcast i64 %9 to <2 x i32>
  %first.LoSplit1 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %first.iv32cast1, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %first.HiSplit1 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %first.iv32cast1, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %sel.lo = select i1 %less, <1 x i32> %first.LoSplit, <1 x i32> %first.LoSplit1
  %sel.hi = select i1 %less, <1 x i32> %first.HiSplit, <1 x i32> %first.HiSplit1
  %10 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> undef, <1 x i32> %sel.lo, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %11 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> %10, <1 x i32> %sel.hi, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true)
  %12 = bitcast <2 x i32> %11 to <1 x i64>
  %13 = bitcast <1 x i64> %12 to i64
  %first = inttoptr i64 %13 to ptr
  ret ptr %first
}

define ptr addrspace(3) @local(ptr addrspace(3) %p) {
  %null = icmp eq ptr addrspace(3) %p, null
  %1 = bitcast ptr addrspace(3) %p to <1 x ptr addrspace(3)>
  %2 = ptrtoint <1 x ptr addrspace(3)> %1 to <1 x i32>
  %3 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> undef, <1 x i32> %2, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %4 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> %3, <1 x i32> zeroinitializer, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true)
  %5 = bitcast <2 x i32> %4 to <1 x i64>
  %address = bitcast <1 x i64> %5 to i64
  %6 = bitcast i64 %address to <2 x i32>
  %7 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %6, i32 2, i32 1, i32 2, i16 0, i32 undef)
  %8 = inttoptr <1 x i32> %7 to <1 x ptr addrspace(3)>
  %q = bitcast <1 x ptr addrspace(3)> %8 to ptr addrspace(3)
  ret ptr addrspace(3) %q
}

; Function Attrs: nounwind memory(none)
declare <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32>, <1 x i32>, i32, i32, i32, i16, i32, i1) #0

attributes #0 = { nounwind memory(none) }
