define void @copy(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %0 = ptrtoint ptr addrspace(1) %in to i64
  %1 = ptrtoint ptr addrspace(1) %out to i64
  %2 = bitcast i64 %0 to <2 x i32>
  %3 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %2, i32 0, i32 2, i32 1, i16 0, i32 undef, i1 true)
  %4 = bitcast i64 %1 to <2 x i32>
  %5 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %3, <2 x i32> %4, i32 0, i32 2, i32 1, i16 8, i32 undef, i1 true)
  %6 = icmp ult i32 0, %n
  %7 = select i1 %6, i32 %n, i32 1
  br label %loop

loop:                                             ; preds = %loop, %entry
  %trips.left = phi i32 [ %7, %entry ], [ %22, %loop ]
  %addresses = phi <4 x i32> [ %5, %entry ], [ %21, %loop ]
  %8 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 1, i16 0, i32 undef)
  %9 = bitcast <2 x i32> %8 to i64
  %10 = inttoptr i64 %9 to ptr addrspace(1)
  %x = load <16 x i32>, ptr addrspace(1) %10, align 64
  %11 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 1, i16 8, i32 undef)
  %12 = bitcast <2 x i32> %11 to i64
  %13 = inttoptr i64 %12 to ptr addrspace(1)
  store <16 x i32> %x, ptr addrspace(1) %13, align 64
  %14 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %15 = add <2 x i32> %14, <i32 64, i32 64>
  %16 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %addresses, <2 x i32> %15, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %17 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %16, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %18 = icmp eq <2 x i32> %17, zeroinitializer
  %19 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %16, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %20 = add <2 x i32> %19, <i32 1, i32 1>
  %21 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32> %16, <2 x i32> %20, i32 0, i32 2, i32 2, i16 4, i32 undef, <2 x i1> %18)
  %22 = add i32 %trips.left, -1
  %23 = icmp ne i32 %22, 0
  br i1 %23, label %loop, label %exit

exit:                                             ; preds = %loop
  ret void
}

define void @every_third(ptr addrspace(1) %out, i32 %n) {
entry:
  %0 = ptrtoint ptr addrspace(1) %out to i64
  %1 = bitcast i64 %0 to <2 x i32>
  %2 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v2i32.i16(<2 x i32> %1, i32 0, i32 2, i32 1, i16 0, i32 undef)
  %3 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v4i32.i16.i1(<4 x i32> undef, <4 x i32> %2, i32 0, i32 4, i32 1, i16 0, i32 undef, i1 true)
  %4 = call <2 x i32> @llvm.genx.smax.v2i32.v2i32(<2 x i32> <i32 3, i32 3>, <2 x i32> <i32 -2147483648, i32 -2147483648>)
  %5 = icmp ult i32 0, %n
  %6 = select i1 %5, i32 %n, i32 1
  br label %loop

loop:                                             ; preds = %loop, %entry
  %trips.left = phi i32 [ %6, %entry ], [ %23, %loop ]
  %indices = phi <2 x i32> [ zeroinitializer, %entry ], [ %18, %loop ]
  %addresses = phi <4 x i32> [ %3, %entry ], [ %22, %loop ]
  %7 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 1, i16 0, i32 undef)
  %8 = bitcast <2 x i32> %7 to i64
  %9 = inttoptr i64 %8 to ptr addrspace(1)
  store <16 x i32> zeroinitializer, ptr addrspace(1) %9, align 64
  %10 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %11 = add <2 x i32> %10, <i32 192, i32 192>
  %12 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %addresses, <2 x i32> %11, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %13 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %12, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %14 = icmp ult <2 x i32> %13, <i32 192, i32 192>
  %15 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %12, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %16 = add <2 x i32> %15, <i32 1, i32 1>
  %17 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32> %12, <2 x i32> %16, i32 0, i32 2, i32 2, i16 4, i32 undef, <2 x i1> %14)
  %18 = add <2 x i32> %indices, %4
  %19 = icmp ult <2 x i32> %18, %4
  %20 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %17, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %21 = add <2 x i32> %20, <i32 -64, i32 -64>
  %22 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32> %17, <2 x i32> %21, i32 0, i32 2, i32 2, i16 4, i32 undef, <2 x i1> %19)
  %23 = add i32 %trips.left, -1
  %24 = icmp ne i32 %23, 0
  br i1 %24, label %loop, label %exit

exit:                                             ; preds = %loop
  ret void
}

define void @block_messages(i64 %out, i64 %n) {
entry:
  %0 = bitcast i64 %out to <2 x i32>
  %1 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v2i32.i16(<2 x i32> %0, i32 0, i32 2, i32 1, i16 0, i32 undef)
  %2 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v4i32.i16.i1(<4 x i32> undef, <4 x i32> %1, i32 0, i32 4, i32 1, i16 0, i32 undef, i1 true)
  br label %loop

loop:                                             ; preds = %loop, %entry
  %addresses = phi <4 x i32> [ %2, %entry ], [ %12, %loop ]
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %3 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 1, i16 0, i32 undef)
  %4 = bitcast <2 x i32> %3 to i64
  call void @llvm.genx.svm.block.st.i64.v8i32(i64 %4, <8 x i32> zeroinitializer)
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  %5 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %6 = add <2 x i32> %5, <i32 32, i32 32>
  %7 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %addresses, <2 x i32> %6, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %8 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %7, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %9 = icmp ult <2 x i32> %8, <i32 32, i32 32>
  %10 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %7, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %11 = add <2 x i32> %10, <i32 1, i32 1>
  %12 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32> %7, <2 x i32> %11, i32 0, i32 2, i32 2, i16 4, i32 undef, <2 x i1> %9)
  br i1 %again, label %loop, label %exit

exit:                                             ; preds = %loop
  ret void
}

declare void @llvm.genx.svm.block.st.i64.v8i32(i64, <8 x i32>)

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, <2 x i1>) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v2i32.i16(<2 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v4i32.i16.i1(<4 x i32>, <4 x i32>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.smax.v2i32.v2i32(<2 x i32>, <2 x i32>) #0

attributes #0 = { nounwind memory(none) }
