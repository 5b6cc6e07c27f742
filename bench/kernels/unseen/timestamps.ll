target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define dllexport spir_kernel void @timestamps(<8 x i64> addrspace(1)* noalias nocapture noundef writeonly "VCArgumentIOKind"="0" %0, <8 x i32> addrspace(1)* noalias nocapture noundef readonly "VCArgumentIOKind"="0" %1, i32 noundef "VCArgumentIOKind"="0" %2) #0 {
  %4 = icmp eq i32 %2, 0
  br i1 %4, label %12, label %5

5:                                                ; preds = %3
  %6 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 1
  %7 = load <8 x i32>, <8 x i32> addrspace(1)* %6, align 32
  %8 = zext <8 x i32> %7 to <8 x i64>
  %9 = load <8 x i32>, <8 x i32> addrspace(1)* %1, align 32
  %10 = zext <8 x i32> %9 to <8 x i64>
  %11 = shl nuw nsw <8 x i64> %10, <i64 20, i64 20, i64 20, i64 20, i64 20, i64 20, i64 20, i64 20>
  br label %13

12:                                               ; preds = %13, %3
  ret void

13:                                               ; preds = %13, %5
  %14 = phi <8 x i64> [ %27, %13 ], [ %11, %5 ]
  %15 = phi i32 [ %30, %13 ], [ 0, %5 ]
  %16 = phi <8 x i64> [ %26, %13 ], [ %8, %5 ]
  %17 = add i32 %15, 2
  %18 = zext i32 %17 to i64
  %19 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 %18
  %20 = load <8 x i32>, <8 x i32> addrspace(1)* %19, align 32
  %21 = lshr <8 x i32> %20, <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>
  %22 = and <8 x i32> %20, <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>
  %23 = sub nsw <8 x i32> zeroinitializer, %22
  %24 = xor <8 x i32> %21, %23
  %25 = sext <8 x i32> %24 to <8 x i64>
  %26 = add <8 x i64> %16, %25
  %27 = add <8 x i64> %26, %14
  %28 = zext i32 %15 to i64
  %29 = getelementptr inbounds <8 x i64>, <8 x i64> addrspace(1)* %0, i64 %28
  store <8 x i64> %27, <8 x i64> addrspace(1)* %29, align 64
  %30 = add nuw i32 %15, 1
  %31 = icmp ult i32 %30, %2
  br i1 %31, label %13, label %12, !llvm.loop !2
}

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = distinct !{!2, !3, !4}
!3 = !{!"llvm.loop.mustprogress"}
!4 = !{!"llvm.loop.unroll.disable"}
