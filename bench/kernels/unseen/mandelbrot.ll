target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define dllexport spir_kernel void @mandelbrot(<8 x i32> addrspace(1)* noalias nocapture noundef writeonly "VCArgumentIOKind"="0" %0, <8 x i32> addrspace(1)* noalias nocapture noundef readonly "VCArgumentIOKind"="0" %1, i32 noundef "VCArgumentIOKind"="0" %2) #0 {
  %4 = load <8 x i32>, <8 x i32> addrspace(1)* %1, align 32
  %5 = ashr <8 x i32> %4, <i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2>
  %6 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 1
  %7 = load <8 x i32>, <8 x i32> addrspace(1)* %6, align 32
  %8 = ashr <8 x i32> %7, <i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2>
  %9 = icmp eq i32 %2, 0
  br i1 %9, label %10, label %12

10:                                               ; preds = %12, %3
  %11 = phi <8 x i32> [ zeroinitializer, %3 ], [ %25, %12 ]
  store <8 x i32> %11, <8 x i32> addrspace(1)* %0, align 32
  ret void

12:                                               ; preds = %12, %3
  %13 = phi <8 x i32> [ %29, %12 ], [ zeroinitializer, %3 ]
  %14 = phi <8 x i32> [ %32, %12 ], [ zeroinitializer, %3 ]
  %15 = phi <8 x i32> [ %25, %12 ], [ zeroinitializer, %3 ]
  %16 = phi i32 [ %33, %12 ], [ 0, %3 ]
  %17 = sext <8 x i32> %13 to <8 x i64>
  %18 = mul nsw <8 x i64> %17, %17
  %19 = sext <8 x i32> %14 to <8 x i64>
  %20 = mul nsw <8 x i64> %19, %19
  %21 = mul nsw <8 x i64> %17, %19
  %22 = add nuw <8 x i64> %18, %20
  %23 = icmp ult <8 x i64> %22, <i64 288230376151711744, i64 288230376151711744, i64 288230376151711744, i64 288230376151711744, i64 288230376151711744, i64 288230376151711744, i64 288230376151711744, i64 288230376151711744>
  %24 = zext <8 x i1> %23 to <8 x i32>
  %25 = add <8 x i32> %15, %24
  %26 = sub nsw <8 x i64> %18, %20
  %27 = lshr <8 x i64> %26, <i64 28, i64 28, i64 28, i64 28, i64 28, i64 28, i64 28, i64 28>
  %28 = trunc <8 x i64> %27 to <8 x i32>
  %29 = add <8 x i32> %5, %28
  %30 = lshr <8 x i64> %21, <i64 27, i64 27, i64 27, i64 27, i64 27, i64 27, i64 27, i64 27>
  %31 = trunc <8 x i64> %30 to <8 x i32>
  %32 = add <8 x i32> %8, %31
  %33 = add nuw i32 %16, 1
  %34 = icmp ult i32 %33, %2
  br i1 %34, label %12, label %10, !llvm.loop !2
}

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = distinct !{!2, !3, !4}
!3 = !{!"llvm.loop.mustprogress"}
!4 = !{!"llvm.loop.unroll.disable"}
