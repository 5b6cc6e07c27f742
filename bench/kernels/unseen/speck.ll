target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define dllexport spir_kernel void @speck(<32 x i64> addrspace(1)* noalias nocapture noundef writeonly "VCArgumentIOKind"="0" %0, <32 x i64> addrspace(1)* noalias nocapture noundef readonly "VCArgumentIOKind"="0" %1, i32 noundef "VCArgumentIOKind"="0" %2) #0 {
  %4 = load <32 x i64>, <32 x i64> addrspace(1)* %1, align 256
  %5 = getelementptr inbounds <32 x i64>, <32 x i64> addrspace(1)* %1, i64 1
  %6 = load <32 x i64>, <32 x i64> addrspace(1)* %5, align 256
  %7 = icmp eq i32 %2, 0
  br i1 %7, label %51, label %8

8:                                                ; preds = %8, %3
  %9 = phi i32 [ %49, %8 ], [ 0, %3 ]
  %10 = phi <32 x i64> [ %48, %8 ], [ %6, %3 ]
  %11 = phi <32 x i64> [ %46, %8 ], [ %4, %3 ]
  %12 = shl i32 %9, 2
  %13 = or i32 %12, 2
  %14 = tail call <32 x i64> @llvm.fshl.v32i64(<32 x i64> %11, <32 x i64> %11, <32 x i64> <i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56>) #2
  %15 = add <32 x i64> %14, %10
  %16 = zext i32 %13 to i64
  %17 = getelementptr inbounds <32 x i64>, <32 x i64> addrspace(1)* %1, i64 %16
  %18 = load <32 x i64>, <32 x i64> addrspace(1)* %17, align 256
  %19 = xor <32 x i64> %18, %15
  %20 = tail call <32 x i64> @llvm.fshl.v32i64(<32 x i64> %10, <32 x i64> %10, <32 x i64> <i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3>)
  %21 = xor <32 x i64> %19, %20
  %22 = tail call <32 x i64> @llvm.fshl.v32i64(<32 x i64> %19, <32 x i64> %19, <32 x i64> <i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56>) #2
  %23 = add <32 x i64> %22, %21
  %24 = or i32 %12, 3
  %25 = zext i32 %24 to i64
  %26 = getelementptr inbounds <32 x i64>, <32 x i64> addrspace(1)* %1, i64 %25
  %27 = load <32 x i64>, <32 x i64> addrspace(1)* %26, align 256
  %28 = xor <32 x i64> %27, %23
  %29 = tail call <32 x i64> @llvm.fshl.v32i64(<32 x i64> %21, <32 x i64> %21, <32 x i64> <i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3>)
  %30 = xor <32 x i64> %28, %29
  %31 = tail call <32 x i64> @llvm.fshl.v32i64(<32 x i64> %28, <32 x i64> %28, <32 x i64> <i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56>) #2
  %32 = add <32 x i64> %31, %30
  %33 = add i32 %12, 4
  %34 = zext i32 %33 to i64
  %35 = getelementptr inbounds <32 x i64>, <32 x i64> addrspace(1)* %1, i64 %34
  %36 = load <32 x i64>, <32 x i64> addrspace(1)* %35, align 256
  %37 = xor <32 x i64> %36, %32
  %38 = tail call <32 x i64> @llvm.fshl.v32i64(<32 x i64> %30, <32 x i64> %30, <32 x i64> <i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3>)
  %39 = xor <32 x i64> %37, %38
  %40 = tail call <32 x i64> @llvm.fshl.v32i64(<32 x i64> %37, <32 x i64> %37, <32 x i64> <i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56, i64 56>) #2
  %41 = add <32 x i64> %40, %39
  %42 = add i32 %12, 5
  %43 = zext i32 %42 to i64
  %44 = getelementptr inbounds <32 x i64>, <32 x i64> addrspace(1)* %1, i64 %43
  %45 = load <32 x i64>, <32 x i64> addrspace(1)* %44, align 256
  %46 = xor <32 x i64> %45, %41
  %47 = tail call <32 x i64> @llvm.fshl.v32i64(<32 x i64> %39, <32 x i64> %39, <32 x i64> <i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3, i64 3>)
  %48 = xor <32 x i64> %46, %47
  %49 = add nuw i32 %9, 1
  %50 = icmp ult i32 %49, %2
  br i1 %50, label %8, label %51, !llvm.loop !2

51:                                               ; preds = %8, %3
  %52 = phi <32 x i64> [ %4, %3 ], [ %46, %8 ]
  %53 = phi <32 x i64> [ %6, %3 ], [ %48, %8 ]
  store <32 x i64> %52, <32 x i64> addrspace(1)* %0, align 256
  %54 = getelementptr inbounds <32 x i64>, <32 x i64> addrspace(1)* %0, i64 1
  store <32 x i64> %53, <32 x i64> addrspace(1)* %54, align 256
  ret void
}

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare <32 x i64> @llvm.fshl.v32i64(<32 x i64>, <32 x i64>, <32 x i64>) #1

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }
attributes #1 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #2 = { nounwind }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = distinct !{!2, !3, !4}
!3 = !{!"llvm.loop.mustprogress"}
!4 = !{!"llvm.loop.unroll.disable"}
