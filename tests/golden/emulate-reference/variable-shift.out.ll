define i64 @scale(i64 %x, i64 %n) {
  %y.iv32cast = bitcast i64 %x to <2 x i32>
  %y.LoSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %y.iv32cast, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %y.HiSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %y.iv32cast, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %y.iv32cast1 = bitcast i64 %n to <2 x i32>
  %y.LoSplit1 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %y.iv32cast1, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %y.HiSplit1 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %y.iv32cast1, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %count = and <1 x i32> %y.LoSplit1, <i32 63>
  %count.rest = sub <1 x i32> <i32 32>, %count
  %1 = icmp uge <1 x i32> %count, <i32 32>
  %2 = icmp eq <1 x i32> %count, zeroinitializer
  %3 = select <1 x i1> %1, <1 x i32> zeroinitializer, <1 x i32> <i32 -1>
  %4 = select <1 x i1> %2, <1 x i32> zeroinitializer, <1 x i32> <i32 -1>
  %5 = shl <1 x i32> %y.LoSplit, %count
  %6 = and <1 x i32> %5, %3
  %7 = sub <1 x i32> zeroinitializer, %count.rest
  %8 = shl <1 x i32> %y.LoSplit, %7
  %9 = xor <1 x i32> %3, <i32 -1>
  %10 = and <1 x i32> %8, %9
  %11 = and <1 x i32> %y.LoSplit, %4
  %12 = lshr <1 x i32> %11, %count.rest
  %13 = and <1 x i32> %12, %3
  %14 = shl <1 x i32> %y.HiSplit, %count
  %15 = and <1 x i32> %14, %3
  %16 = or <1 x i32> %10, %13
  %17 = or <1 x i32> %15, %16
  %18 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> undef, <1 x i32> %6, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %19 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> %18, <1 x i32> %17, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true)
  %20 = bitcast <2 x i32> %19 to <1 x i64>
  %y = bitcast <1 x i64> %20 to i64
  ret i64 %y
}

; Function Attrs: nounwind memory(none)
declare <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32>, <1 x i32>, i32, i32, i32, i16, i32, i1) #0

attributes #0 = { nounwind memory(none) }

define i64 @scale(i64 %x, i64 %n) {
  %y.iv32cast = bitcast i64 %x to <2 x i32>
  %y.LoSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %y.iv32cast, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %y.HiSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %y.iv32cast, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %y.iv32cast1 = bitcast i64 %n to <2 x i32>
  %y.LoSplit1 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %y.iv32cast1, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %y.HiSplit1 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %y.iv32cast1, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %count = and <1 x i32> %y.LoSplit1, <i32 63>
  %count.rest = sub <1 x i32> <i32 32>, %count
  %1 = icmp uge <1 x i32> %count, <i32 32>
  %2 = icmp eq <1 x i32> %count, zeroinitializer
  %3 = select <1 x i1> %1, <1 x i32> zeroinitializer, <1 x i32> <i32 -1>
  %4 = select <1 x i1> %2, <1 x i32> zeroinitializer, <1 x i32> <i32 -1>
  %5 = and <1 x i32> %count, <i32 31>
  %6 = shl <1 x i32> %y.LoSplit, %5
  %7 = and <1 x i32> %6, %3
  %8 = sub <1 x i32> zeroinitializer, %count.rest
  %9 = and <1 x i32> %8, <i32 31>
  %10 = shl <1 x i32> %y.LoSplit, %9
  %11 = xor <1 x i32> %3, <i32 -1>
  %12 = and <1 x i32> %10, %11
  %13 = and <1 x i32> %y.LoSplit, %4
  %14 = and <1 x i32> %count.rest, <i32 31>
  %15 = lshr <1 x i32> %13, %14
  %16 = and <1 x i32> %15, %3
  %17 = and <1 x i32> %count, <i32 31>
  %18 = shl <1 x i32> %y.HiSplit, %17
  %19 = and <1 x i32> %18, %3
  %20 = or <1 x i32> %12, %16
  %21 = or <1 x i32> %19, %20
  %22 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> undef, <1 x i32> %7, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %23 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> %22, <1 x i32> %21, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true)
  %24 = bitcast <2 x i32> %23 to <1 x i64>
  %y = bitcast <1 x i64> %24 to i64
  ret i64 %y
}

; Function Attrs: nounwind memory(none)
declare <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32>, <1 x i32>, i32, i32, i32, i16, i32, i1) #0

attributes #0 = { nounwind memory(none) }
