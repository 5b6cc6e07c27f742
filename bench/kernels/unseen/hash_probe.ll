target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define dllexport spir_kernel void @hash_probe(<16 x i32> addrspace(1)* noalias nocapture noundef writeonly "VCArgumentIOKind"="0" %0, <16 x i64> addrspace(1)* noalias noundef "VCArgumentIOKind"="0" %1, i32 noundef "VCArgumentIOKind"="0" %2) #0 {
  %4 = bitcast <16 x i64> addrspace(1)* %1 to i32 addrspace(1)*
  %5 = icmp eq i32 %2, 0
  br i1 %5, label %6, label %7

6:                                                ; preds = %7, %3
  ret void

7:                                                ; preds = %7, %3
  %8 = phi i32 [ %18, %7 ], [ 0, %3 ]
  %9 = zext i32 %8 to i64
  %10 = getelementptr inbounds <16 x i64>, <16 x i64> addrspace(1)* %1, i64 %9
  %11 = load <16 x i64>, <16 x i64> addrspace(1)* %10, align 128
  %12 = mul <16 x i64> %11, <i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131, i64 -7046029254386353131>
  %13 = lshr <16 x i64> %12, <i64 52, i64 52, i64 52, i64 52, i64 52, i64 52, i64 52, i64 52, i64 52, i64 52, i64 52, i64 52, i64 52, i64 52, i64 52, i64 52>
  %pointers.i = getelementptr inbounds i32, i32 addrspace(1)* %4, <16 x i64> %13
  %addresses.i4 = ptrtoint <16 x i32 addrspace(1)*> %pointers.i to <16 x i64>
  %lanes.i5 = call <16 x i32> @llvm.genx.svm.gather.v16i32.v16i1.v16i64(<16 x i1> <i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true>, i32 0, <16 x i64> %addresses.i4, <16 x i32> undef) #2
  %14 = add nuw nsw <16 x i64> %13, <i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1>
  %15 = and <16 x i64> %14, <i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095, i64 4095>
  %pointers.i1 = getelementptr inbounds i32, i32 addrspace(1)* %4, <16 x i64> %15
  %addresses.i = ptrtoint <16 x i32 addrspace(1)*> %pointers.i1 to <16 x i64>
  %lanes.i3 = call <16 x i32> @llvm.genx.svm.gather.v16i32.v16i1.v16i64(<16 x i1> <i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true>, i32 0, <16 x i64> %addresses.i, <16 x i32> undef) #2
  %16 = xor <16 x i32> %lanes.i3, %lanes.i5
  %17 = getelementptr inbounds <16 x i32>, <16 x i32> addrspace(1)* %0, i64 %9
  store <16 x i32> %16, <16 x i32> addrspace(1)* %17, align 64
  %18 = add nuw i32 %8, 1
  %19 = icmp ult i32 %18, %2
  br i1 %19, label %7, label %6, !llvm.loop !2
}

; Function Attrs: nounwind readonly
declare <16 x i32> @llvm.genx.svm.gather.v16i32.v16i1.v16i64(<16 x i1>, i32, <16 x i64>, <16 x i32>) #1

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = distinct !{!2, !3, !4}
!3 = !{!"llvm.loop.mustprogress"}
!4 = !{!"llvm.loop.unroll.disable"}
