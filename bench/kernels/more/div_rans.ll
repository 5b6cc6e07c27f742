target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define dllexport spir_kernel void @div_rans(<16 x i32> addrspace(1)* noalias nocapture noundef writeonly "VCArgumentIOKind"="0" %0, <16 x i32> addrspace(1)* noalias nocapture noundef readonly "VCArgumentIOKind"="0" %1, i32 noundef "VCArgumentIOKind"="0" %2) #0 {
  %4 = icmp eq i32 %2, 0
  br i1 %4, label %5, label %12

5:                                                ; preds = %12, %3
  %6 = phi <16 x i64> [ <i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648>, %3 ], [ %36, %12 ]
  %7 = trunc <16 x i64> %6 to <16 x i32>
  %8 = getelementptr inbounds <16 x i32>, <16 x i32> addrspace(1)* %0, i64 8
  store <16 x i32> %7, <16 x i32> addrspace(1)* %8, align 64
  %9 = lshr <16 x i64> %6, <i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32>
  %10 = trunc <16 x i64> %9 to <16 x i32>
  %11 = getelementptr inbounds <16 x i32>, <16 x i32> addrspace(1)* %0, i64 9
  store <16 x i32> %10, <16 x i32> addrspace(1)* %11, align 64
  ret void

12:                                               ; preds = %12, %3
  %13 = phi <16 x i64> [ %36, %12 ], [ <i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648, i64 2147483648>, %3 ]
  %14 = phi i32 [ %37, %12 ], [ 0, %3 ]
  %15 = zext i32 %14 to i64
  %16 = getelementptr inbounds <16 x i32>, <16 x i32> addrspace(1)* %1, i64 %15
  %17 = load <16 x i32>, <16 x i32> addrspace(1)* %16, align 64
  %18 = and <16 x i32> %17, <i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767, i32 32767>
  %19 = add nuw nsw <16 x i32> %18, <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>
  %20 = zext <16 x i32> %19 to <16 x i64>
  %21 = lshr <16 x i32> %17, <i32 17, i32 17, i32 17, i32 17, i32 17, i32 17, i32 17, i32 17, i32 17, i32 17, i32 17, i32 17, i32 17, i32 17, i32 17, i32 17>
  %22 = zext <16 x i32> %21 to <16 x i64>
  %23 = trunc <16 x i64> %13 to <16 x i32>
  %24 = getelementptr inbounds <16 x i32>, <16 x i32> addrspace(1)* %0, i64 %15
  store <16 x i32> %23, <16 x i32> addrspace(1)* %24, align 64
  %25 = shl nuw nsw <16 x i64> %20, <i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47>
  %26 = icmp ult <16 x i64> %13, %25
  %27 = lshr <16 x i64> %13, <i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32>
  %28 = select <16 x i1> %26, <16 x i64> %13, <16 x i64> %27
  %29 = freeze <16 x i64> %28
  %30 = freeze <16 x i64> %20
  %31 = udiv <16 x i64> %29, %30
  %32 = shl <16 x i64> %31, <i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16>
  %33 = mul <16 x i64> %31, %30
  %34 = sub <16 x i64> %29, %33
  %35 = add nuw nsw <16 x i64> %34, %22
  %36 = add <16 x i64> %35, %32
  %37 = add nuw i32 %14, 1
  %38 = icmp ult i32 %37, %2
  br i1 %38, label %12, label %5, !llvm.loop !2
}

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = distinct !{!2, !3, !4}
!3 = !{!"llvm.loop.mustprogress"}
!4 = !{!"llvm.loop.unroll.disable"}
