target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define dllexport spir_kernel void @div_decimal(<8 x i32> addrspace(1)* noalias nocapture noundef writeonly "VCArgumentIOKind"="0" %0, <8 x i64> addrspace(1)* noalias nocapture noundef readonly "VCArgumentIOKind"="0" %1, i32 noundef "VCArgumentIOKind"="0" %2) #0 {
  %4 = icmp eq i32 %2, 0
  br i1 %4, label %5, label %6

5:                                                ; preds = %6, %3
  ret void

6:                                                ; preds = %6, %3
  %7 = phi i32 [ %34, %6 ], [ 0, %3 ]
  %8 = shl i32 %7, 1
  %9 = zext i32 %8 to i64
  %10 = getelementptr inbounds <8 x i64>, <8 x i64> addrspace(1)* %1, i64 %9
  %11 = load <8 x i64>, <8 x i64> addrspace(1)* %10, align 64
  %12 = ashr <8 x i64> %11, <i64 18, i64 18, i64 18, i64 18, i64 18, i64 18, i64 18, i64 18>
  %13 = or i32 %8, 1
  %14 = zext i32 %13 to i64
  %15 = getelementptr inbounds <8 x i64>, <8 x i64> addrspace(1)* %1, i64 %14
  %16 = load <8 x i64>, <8 x i64> addrspace(1)* %15, align 64
  %17 = and <8 x i64> %16, <i64 16383, i64 16383, i64 16383, i64 16383, i64 16383, i64 16383, i64 16383, i64 16383>
  %18 = mul nsw <8 x i64> %17, %12
  %19 = sdiv <8 x i64> %18, <i64 10000, i64 10000, i64 10000, i64 10000, i64 10000, i64 10000, i64 10000, i64 10000>
  %20 = add nsw <8 x i64> %19, %12
  %21 = ashr <8 x i64> %20, <i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63>
  %22 = and <8 x i64> %21, <i64 -5000, i64 -5000, i64 -5000, i64 -5000, i64 -5000, i64 -5000, i64 -5000, i64 -5000>
  %23 = and <8 x i64> %21, <i64 5000, i64 5000, i64 5000, i64 5000, i64 5000, i64 5000, i64 5000, i64 5000>
  %24 = xor <8 x i64> %23, <i64 5000, i64 5000, i64 5000, i64 5000, i64 5000, i64 5000, i64 5000, i64 5000>
  %25 = or <8 x i64> %24, %22
  %26 = add nsw <8 x i64> %25, %20
  %27 = sdiv <8 x i64> %26, <i64 10000, i64 10000, i64 10000, i64 10000, i64 10000, i64 10000, i64 10000, i64 10000>
  %28 = sdiv <8 x i64> %26, <i64 1000000, i64 1000000, i64 1000000, i64 1000000, i64 1000000, i64 1000000, i64 1000000, i64 1000000>
  %29 = trunc <8 x i64> %28 to <8 x i32>
  %30 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %0, i64 %9
  store <8 x i32> %29, <8 x i32> addrspace(1)* %30, align 32
  %31 = srem <8 x i64> %27, <i64 100, i64 100, i64 100, i64 100, i64 100, i64 100, i64 100, i64 100>
  %32 = trunc <8 x i64> %31 to <8 x i32>
  %33 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %0, i64 %14
  store <8 x i32> %32, <8 x i32> addrspace(1)* %33, align 32
  %34 = add nuw i32 %7, 1
  %35 = icmp ult i32 %34, %2
  br i1 %35, label %6, label %5, !llvm.loop !2
}

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = distinct !{!2, !3, !4}
!3 = !{!"llvm.loop.mustprogress"}
!4 = !{!"llvm.loop.unroll.disable"}
