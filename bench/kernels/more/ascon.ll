target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define dllexport spir_kernel void @ascon(<16 x i64> addrspace(1)* noalias nocapture noundef writeonly "VCArgumentIOKind"="0" %0, <16 x i64> addrspace(1)* noalias nocapture noundef readonly "VCArgumentIOKind"="0" %1, i32 noundef "VCArgumentIOKind"="0" %2) #0 {
  %4 = load <16 x i64>, <16 x i64> addrspace(1)* %1, align 128
  %5 = getelementptr inbounds <16 x i64>, <16 x i64> addrspace(1)* %1, i64 1
  %6 = load <16 x i64>, <16 x i64> addrspace(1)* %5, align 128
  %7 = getelementptr inbounds <16 x i64>, <16 x i64> addrspace(1)* %1, i64 2
  %8 = load <16 x i64>, <16 x i64> addrspace(1)* %7, align 128
  %9 = getelementptr inbounds <16 x i64>, <16 x i64> addrspace(1)* %1, i64 3
  %10 = load <16 x i64>, <16 x i64> addrspace(1)* %9, align 128
  %11 = getelementptr inbounds <16 x i64>, <16 x i64> addrspace(1)* %1, i64 4
  %12 = load <16 x i64>, <16 x i64> addrspace(1)* %11, align 128
  %13 = icmp eq i32 %2, 0
  br i1 %13, label %14, label %24

14:                                               ; preds = %24, %3
  %15 = phi <16 x i64> [ %12, %3 ], [ %79, %24 ]
  %16 = phi <16 x i64> [ %10, %3 ], [ %75, %24 ]
  %17 = phi <16 x i64> [ %8, %3 ], [ %71, %24 ]
  %18 = phi <16 x i64> [ %6, %3 ], [ %67, %24 ]
  %19 = phi <16 x i64> [ %4, %3 ], [ %63, %24 ]
  store <16 x i64> %19, <16 x i64> addrspace(1)* %0, align 128
  %20 = getelementptr inbounds <16 x i64>, <16 x i64> addrspace(1)* %0, i64 1
  store <16 x i64> %18, <16 x i64> addrspace(1)* %20, align 128
  %21 = getelementptr inbounds <16 x i64>, <16 x i64> addrspace(1)* %0, i64 2
  store <16 x i64> %17, <16 x i64> addrspace(1)* %21, align 128
  %22 = getelementptr inbounds <16 x i64>, <16 x i64> addrspace(1)* %0, i64 3
  store <16 x i64> %16, <16 x i64> addrspace(1)* %22, align 128
  %23 = getelementptr inbounds <16 x i64>, <16 x i64> addrspace(1)* %0, i64 4
  store <16 x i64> %15, <16 x i64> addrspace(1)* %23, align 128
  ret void

24:                                               ; preds = %24, %3
  %25 = phi <16 x i64> [ %63, %24 ], [ %4, %3 ]
  %26 = phi <16 x i64> [ %67, %24 ], [ %6, %3 ]
  %27 = phi <16 x i64> [ %71, %24 ], [ %8, %3 ]
  %28 = phi <16 x i64> [ %75, %24 ], [ %10, %3 ]
  %29 = phi <16 x i64> [ %79, %24 ], [ %12, %3 ]
  %30 = phi i32 [ %80, %24 ], [ 0, %3 ]
  %31 = and i32 %30, 15
  %32 = mul nuw nsw i32 %31, 17
  %33 = xor i32 %32, 240
  %34 = zext i32 %33 to i64
  %35 = insertelement <16 x i64> poison, i64 %34, i64 0
  %36 = shufflevector <16 x i64> %35, <16 x i64> poison, <16 x i32> zeroinitializer
  %37 = xor <16 x i64> %36, %27
  %38 = xor <16 x i64> %25, %29
  %39 = xor <16 x i64> %28, %29
  %40 = xor <16 x i64> %37, %26
  %41 = xor <16 x i64> %26, <i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1>
  %42 = and <16 x i64> %37, %41
  %43 = xor <16 x i64> %42, %38
  %44 = xor <16 x i64> %40, <i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1>
  %45 = and <16 x i64> %28, %44
  %46 = xor <16 x i64> %45, %26
  %47 = xor <16 x i64> %28, <i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1>
  %48 = and <16 x i64> %29, %47
  %49 = xor <16 x i64> %40, %48
  %50 = xor <16 x i64> %39, <i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1>
  %51 = and <16 x i64> %38, %50
  %52 = xor <16 x i64> %51, %28
  %53 = xor <16 x i64> %38, <i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1>
  %54 = and <16 x i64> %26, %53
  %55 = xor <16 x i64> %54, %39
  %56 = xor <16 x i64> %46, %43
  %57 = xor <16 x i64> %43, %55
  %58 = xor <16 x i64> %52, %49
  %59 = xor <16 x i64> %49, <i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1, i64 -1>
  %60 = tail call <16 x i64> @llvm.fshl.v16i64(<16 x i64> %57, <16 x i64> %57, <16 x i64> <i64 45, i64 45, i64 45, i64 45, i64 45, i64 45, i64 45, i64 45, i64 45, i64 45, i64 45, i64 45, i64 45, i64 45, i64 45, i64 45>)
  %61 = xor <16 x i64> %60, %57
  %62 = tail call <16 x i64> @llvm.fshl.v16i64(<16 x i64> %57, <16 x i64> %57, <16 x i64> <i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36>)
  %63 = xor <16 x i64> %61, %62
  %64 = tail call <16 x i64> @llvm.fshl.v16i64(<16 x i64> %56, <16 x i64> %56, <16 x i64> <i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3>)
  %65 = xor <16 x i64> %64, %56
  %66 = tail call <16 x i64> @llvm.fshl.v16i64(<16 x i64> %56, <16 x i64> %56, <16 x i64> <i64 25, i64 25, i64 25, i64 25, i64 25, i64 25, i64 25, i64 25, i64 25, i64 25, i64 25, i64 25, i64 25, i64 25, i64 25, i64 25>)
  %67 = xor <16 x i64> %65, %66
  %68 = tail call <16 x i64> @llvm.fshl.v16i64(<16 x i64> %59, <16 x i64> %59, <16 x i64> <i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63, i64 63>)
  %69 = xor <16 x i64> %68, %59
  %70 = tail call <16 x i64> @llvm.fshl.v16i64(<16 x i64> %59, <16 x i64> %59, <16 x i64> <i64 58, i64 58, i64 58, i64 58, i64 58, i64 58, i64 58, i64 58, i64 58, i64 58, i64 58, i64 58, i64 58, i64 58, i64 58, i64 58>)
  %71 = xor <16 x i64> %69, %70
  %72 = tail call <16 x i64> @llvm.fshl.v16i64(<16 x i64> %58, <16 x i64> %58, <16 x i64> <i64 54, i64 54, i64 54, i64 54, i64 54, i64 54, i64 54, i64 54, i64 54, i64 54, i64 54, i64 54, i64 54, i64 54, i64 54, i64 54>)
  %73 = xor <16 x i64> %72, %58
  %74 = tail call <16 x i64> @llvm.fshl.v16i64(<16 x i64> %58, <16 x i64> %58, <16 x i64> <i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47, i64 47>)
  %75 = xor <16 x i64> %73, %74
  %76 = tail call <16 x i64> @llvm.fshl.v16i64(<16 x i64> %55, <16 x i64> %55, <16 x i64> <i64 57, i64 57, i64 57, i64 57, i64 57, i64 57, i64 57, i64 57, i64 57, i64 57, i64 57, i64 57, i64 57, i64 57, i64 57, i64 57>)
  %77 = xor <16 x i64> %76, %55
  %78 = tail call <16 x i64> @llvm.fshl.v16i64(<16 x i64> %55, <16 x i64> %55, <16 x i64> <i64 23, i64 23, i64 23, i64 23, i64 23, i64 23, i64 23, i64 23, i64 23, i64 23, i64 23, i64 23, i64 23, i64 23, i64 23, i64 23>)
  %79 = xor <16 x i64> %77, %78
  %80 = add nuw i32 %30, 1
  %81 = icmp ult i32 %80, %2
  br i1 %81, label %24, label %14, !llvm.loop !2
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare <16 x i64> @llvm.fshl.v16i64(<16 x i64>, <16 x i64>, <16 x i64>) #1

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }
attributes #1 = { nofree nosync nounwind readnone speculatable willreturn }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = distinct !{!2, !3, !4}
!3 = !{!"llvm.loop.mustprogress"}
!4 = !{!"llvm.loop.unroll.disable"}
