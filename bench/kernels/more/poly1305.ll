target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define dllexport spir_kernel void @poly1305(<8 x i32> addrspace(1)* noalias nocapture noundef writeonly "VCArgumentIOKind"="0" %0, <8 x i32> addrspace(1)* noalias nocapture noundef readonly "VCArgumentIOKind"="0" %1, i32 noundef "VCArgumentIOKind"="0" %2) #0 {
  %4 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 1
  %5 = load <8 x i32>, <8 x i32> addrspace(1)* %4, align 32
  %6 = and <8 x i32> %5, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %7 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 2
  %8 = load <8 x i32>, <8 x i32> addrspace(1)* %7, align 32
  %9 = and <8 x i32> %8, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %10 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 3
  %11 = load <8 x i32>, <8 x i32> addrspace(1)* %10, align 32
  %12 = and <8 x i32> %11, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %13 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 4
  %14 = load <8 x i32>, <8 x i32> addrspace(1)* %13, align 32
  %15 = and <8 x i32> %14, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %16 = icmp eq i32 %2, 0
  br i1 %16, label %33, label %17

17:                                               ; preds = %3
  %18 = load <8 x i32>, <8 x i32> addrspace(1)* %1, align 32
  %19 = and <8 x i32> %18, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %20 = zext <8 x i32> %19 to <8 x i64>
  %21 = mul nuw nsw <8 x i32> %15, <i32 5, i32 5, i32 5, i32 5, i32 5, i32 5, i32 5, i32 5>
  %22 = zext <8 x i32> %21 to <8 x i64>
  %23 = mul nuw nsw <8 x i32> %12, <i32 5, i32 5, i32 5, i32 5, i32 5, i32 5, i32 5, i32 5>
  %24 = zext <8 x i32> %23 to <8 x i64>
  %25 = mul nuw nsw <8 x i32> %9, <i32 5, i32 5, i32 5, i32 5, i32 5, i32 5, i32 5, i32 5>
  %26 = zext <8 x i32> %25 to <8 x i64>
  %27 = mul nuw nsw <8 x i32> %6, <i32 5, i32 5, i32 5, i32 5, i32 5, i32 5, i32 5, i32 5>
  %28 = zext <8 x i32> %27 to <8 x i64>
  %29 = zext <8 x i32> %6 to <8 x i64>
  %30 = zext <8 x i32> %9 to <8 x i64>
  %31 = zext <8 x i32> %12 to <8 x i64>
  %32 = zext <8 x i32> %15 to <8 x i64>
  br label %43

33:                                               ; preds = %43, %3
  %34 = phi <8 x i32> [ zeroinitializer, %3 ], [ %152, %43 ]
  %35 = phi <8 x i32> [ zeroinitializer, %3 ], [ %155, %43 ]
  %36 = phi <8 x i32> [ zeroinitializer, %3 ], [ %120, %43 ]
  %37 = phi <8 x i32> [ zeroinitializer, %3 ], [ %133, %43 ]
  %38 = phi <8 x i32> [ zeroinitializer, %3 ], [ %146, %43 ]
  store <8 x i32> %34, <8 x i32> addrspace(1)* %0, align 32
  %39 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %0, i64 1
  store <8 x i32> %35, <8 x i32> addrspace(1)* %39, align 32
  %40 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %0, i64 2
  store <8 x i32> %36, <8 x i32> addrspace(1)* %40, align 32
  %41 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %0, i64 3
  store <8 x i32> %37, <8 x i32> addrspace(1)* %41, align 32
  %42 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %0, i64 4
  store <8 x i32> %38, <8 x i32> addrspace(1)* %42, align 32
  ret void

43:                                               ; preds = %43, %17
  %44 = phi <8 x i32> [ zeroinitializer, %17 ], [ %152, %43 ]
  %45 = phi <8 x i32> [ zeroinitializer, %17 ], [ %155, %43 ]
  %46 = phi <8 x i32> [ zeroinitializer, %17 ], [ %120, %43 ]
  %47 = phi <8 x i32> [ zeroinitializer, %17 ], [ %133, %43 ]
  %48 = phi <8 x i32> [ zeroinitializer, %17 ], [ %146, %43 ]
  %49 = phi i32 [ 0, %17 ], [ %156, %43 ]
  %50 = mul i32 %49, 5
  %51 = add i32 %50, 5
  %52 = zext i32 %51 to i64
  %53 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 %52
  %54 = load <8 x i32>, <8 x i32> addrspace(1)* %53, align 32
  %55 = and <8 x i32> %54, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %56 = add nuw nsw <8 x i32> %55, %44
  %57 = add i32 %50, 6
  %58 = zext i32 %57 to i64
  %59 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 %58
  %60 = load <8 x i32>, <8 x i32> addrspace(1)* %59, align 32
  %61 = and <8 x i32> %60, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %62 = add <8 x i32> %61, %45
  %63 = add i32 %50, 7
  %64 = zext i32 %63 to i64
  %65 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 %64
  %66 = load <8 x i32>, <8 x i32> addrspace(1)* %65, align 32
  %67 = and <8 x i32> %66, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %68 = add nuw nsw <8 x i32> %67, %46
  %69 = add i32 %50, 8
  %70 = zext i32 %69 to i64
  %71 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 %70
  %72 = load <8 x i32>, <8 x i32> addrspace(1)* %71, align 32
  %73 = and <8 x i32> %72, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %74 = add nuw nsw <8 x i32> %73, %47
  %75 = add i32 %50, 9
  %76 = zext i32 %75 to i64
  %77 = getelementptr inbounds <8 x i32>, <8 x i32> addrspace(1)* %1, i64 %76
  %78 = load <8 x i32>, <8 x i32> addrspace(1)* %77, align 32
  %79 = and <8 x i32> %78, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %80 = add nuw nsw <8 x i32> %79, %48
  %81 = zext <8 x i32> %56 to <8 x i64>
  %82 = mul nuw nsw <8 x i64> %20, %81
  %83 = zext <8 x i32> %62 to <8 x i64>
  %84 = mul nuw nsw <8 x i64> %22, %83
  %85 = add nuw nsw <8 x i64> %84, %82
  %86 = zext <8 x i32> %68 to <8 x i64>
  %87 = mul nuw nsw <8 x i64> %24, %86
  %88 = add nuw nsw <8 x i64> %87, %85
  %89 = zext <8 x i32> %74 to <8 x i64>
  %90 = mul nuw nsw <8 x i64> %26, %89
  %91 = add nuw <8 x i64> %90, %88
  %92 = zext <8 x i32> %80 to <8 x i64>
  %93 = mul nuw nsw <8 x i64> %28, %92
  %94 = add <8 x i64> %93, %91
  %95 = lshr <8 x i64> %94, <i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26>
  %96 = mul nuw nsw <8 x i64> %29, %81
  %97 = add nuw nsw <8 x i64> %96, %95
  %98 = mul nuw nsw <8 x i64> %20, %83
  %99 = add nuw nsw <8 x i64> %98, %97
  %100 = mul nuw nsw <8 x i64> %22, %86
  %101 = add nuw nsw <8 x i64> %100, %99
  %102 = mul nuw nsw <8 x i64> %24, %89
  %103 = add nuw nsw <8 x i64> %102, %101
  %104 = mul nuw nsw <8 x i64> %26, %92
  %105 = add nuw <8 x i64> %104, %103
  %106 = trunc <8 x i64> %105 to <8 x i32>
  %107 = and <8 x i32> %106, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %108 = lshr <8 x i64> %105, <i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26>
  %109 = mul nuw nsw <8 x i64> %30, %81
  %110 = add nuw nsw <8 x i64> %109, %108
  %111 = mul nuw nsw <8 x i64> %29, %83
  %112 = add nuw nsw <8 x i64> %111, %110
  %113 = mul nuw nsw <8 x i64> %20, %86
  %114 = add nuw nsw <8 x i64> %113, %112
  %115 = mul nuw nsw <8 x i64> %22, %89
  %116 = add nuw nsw <8 x i64> %115, %114
  %117 = mul nuw nsw <8 x i64> %24, %92
  %118 = add nuw <8 x i64> %117, %116
  %119 = trunc <8 x i64> %118 to <8 x i32>
  %120 = and <8 x i32> %119, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %121 = lshr <8 x i64> %118, <i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26>
  %122 = mul nuw nsw <8 x i64> %31, %81
  %123 = add nuw nsw <8 x i64> %122, %121
  %124 = mul nuw nsw <8 x i64> %30, %83
  %125 = add nuw nsw <8 x i64> %124, %123
  %126 = mul nuw nsw <8 x i64> %29, %86
  %127 = add nuw nsw <8 x i64> %126, %125
  %128 = mul nuw nsw <8 x i64> %20, %89
  %129 = add nuw nsw <8 x i64> %128, %127
  %130 = mul nuw nsw <8 x i64> %22, %92
  %131 = add nuw <8 x i64> %130, %129
  %132 = trunc <8 x i64> %131 to <8 x i32>
  %133 = and <8 x i32> %132, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %134 = lshr <8 x i64> %131, <i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26>
  %135 = mul nuw nsw <8 x i64> %32, %81
  %136 = add nuw nsw <8 x i64> %135, %134
  %137 = mul nuw nsw <8 x i64> %31, %83
  %138 = add nuw nsw <8 x i64> %137, %136
  %139 = mul nuw nsw <8 x i64> %30, %86
  %140 = add nuw nsw <8 x i64> %139, %138
  %141 = mul nuw nsw <8 x i64> %29, %89
  %142 = add nuw nsw <8 x i64> %141, %140
  %143 = mul nuw nsw <8 x i64> %20, %92
  %144 = add nuw <8 x i64> %143, %142
  %145 = trunc <8 x i64> %144 to <8 x i32>
  %146 = and <8 x i32> %145, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %147 = lshr <8 x i64> %144, <i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26>
  %148 = mul nuw nsw <8 x i64> %147, <i64 5, i64 5, i64 5, i64 5, i64 5, i64 5, i64 5, i64 5>
  %149 = and <8 x i64> %94, <i64 67108863, i64 67108863, i64 67108863, i64 67108863, i64 67108863, i64 67108863, i64 67108863, i64 67108863>
  %150 = add nuw nsw <8 x i64> %148, %149
  %151 = trunc <8 x i64> %150 to <8 x i32>
  %152 = and <8 x i32> %151, <i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863, i32 67108863>
  %153 = lshr <8 x i64> %150, <i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26, i64 26>
  %154 = trunc <8 x i64> %153 to <8 x i32>
  %155 = add nuw nsw <8 x i32> %107, %154
  %156 = add nuw i32 %49, 1
  %157 = icmp ult i32 %156, %2
  br i1 %157, label %43, label %33, !llvm.loop !2
}

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = distinct !{!2, !3, !4}
!3 = !{!"llvm.loop.mustprogress"}
!4 = !{!"llvm.loop.unroll.disable"}
