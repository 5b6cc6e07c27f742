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
  %2 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %1, i32 0, i32 2, i32 1, i16 0, i32 undef, i1 true)
  %3 = call <1 x i32> @llvm.genx.umax.v1i32.v1i32(<1 x i32> <i32 3>, <1 x i32> zeroinitializer)
  %4 = icmp ult i32 0, %n
  %5 = select i1 %4, i32 %n, i32 1
  br label %loop

loop:                                             ; preds = %loop, %entry
  %trips.left = phi i32 [ %5, %entry ], [ %22, %loop ]
  %indices = phi <1 x i32> [ zeroinitializer, %entry ], [ %17, %loop ]
  %addresses = phi <4 x i32> [ %2, %entry ], [ %21, %loop ]
  %6 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 1, i16 0, i32 undef)
  %7 = bitcast <2 x i32> %6 to i64
  %8 = inttoptr i64 %7 to ptr addrspace(1)
  store <16 x i32> zeroinitializer, ptr addrspace(1) %8, align 64
  %9 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %10 = add <1 x i32> %9, <i32 192>
  %11 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v1i32.i16.i1(<4 x i32> %addresses, <1 x i32> %10, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %12 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v4i32.i16(<4 x i32> %11, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %13 = icmp ult <1 x i32> %12, <i32 192>
  %14 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v4i32.i16(<4 x i32> %11, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %15 = add <1 x i32> %14, <i32 1>
  %16 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v1i32.i16.v1i1(<4 x i32> %11, <1 x i32> %15, i32 0, i32 1, i32 2, i16 4, i32 undef, <1 x i1> %13)
  %17 = add <1 x i32> %indices, %3
  %18 = icmp ult <1 x i32> %17, %3
  %19 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v4i32.i16(<4 x i32> %16, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %20 = add <1 x i32> %19, <i32 -64>
  %21 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v1i32.i16.v1i1(<4 x i32> %16, <1 x i32> %20, i32 0, i32 1, i32 2, i16 4, i32 undef, <1 x i1> %18)
  %22 = add i32 %trips.left, -1
  %23 = icmp ne i32 %22, 0
  br i1 %23, label %loop, label %exit

exit:                                             ; preds = %loop
  ret void
}

define void @block_messages(i64 %out, i64 %n) {
entry:
  %0 = bitcast i64 %out to <2 x i32>
  %1 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> undef, <2 x i32> %0, i32 0, i32 2, i32 1, i16 0, i32 undef, i1 true)
  br label %loop

loop:                                             ; preds = %loop, %entry
  %addresses = phi <4 x i32> [ %1, %entry ], [ %11, %loop ]
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %2 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 1, i16 0, i32 undef)
  %3 = bitcast <2 x i32> %2 to i64
  call void @llvm.genx.svm.block.st.i64.v8i32(i64 %3, <8 x i32> zeroinitializer)
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  %4 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %5 = add <1 x i32> %4, <i32 32>
  %6 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v1i32.i16.i1(<4 x i32> %addresses, <1 x i32> %5, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true)
  %7 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v4i32.i16(<4 x i32> %6, i32 0, i32 1, i32 2, i16 0, i32 undef)
  %8 = icmp ult <1 x i32> %7, <i32 32>
  %9 = call <1 x i32> @llvm.genx.rdregioni.v1i32.v4i32.i16(<4 x i32> %6, i32 0, i32 1, i32 2, i16 4, i32 undef)
  %10 = add <1 x i32> %9, <i32 1>
  %11 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v1i32.i16.v1i1(<4 x i32> %6, <1 x i32> %10, i32 0, i32 1, i32 2, i16 4, i32 undef, <1 x i1> %8)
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
declare <1 x i32> @llvm.genx.umax.v1i32.v1i32(<1 x i32>, <1 x i32>) #0

; Function Attrs: nounwind memory(none)
declare <1 x i32> @llvm.genx.rdregioni.v1i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v1i32.i16.i1(<4 x i32>, <1 x i32>, i32, i32, i32, i16, i32, i1) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v1i32.i16.v1i1(<4 x i32>, <1 x i32>, i32, i32, i32, i16, i32, <1 x i1>) #0

attributes #0 = { nounwind memory(none) }
