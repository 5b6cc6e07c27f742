define void @kernel(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %n) !dbg !3 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %entry.loop_crit_edge

entry.loop_crit_edge:                             ; preds = %entry
  %x = load i32, ptr addrspace(1) %in, align 4
  %0 = ptrtoint ptr addrspace(1) %out to i64
  %1 = bitcast i64 %0 to <2 x i32>
  %2 = call <4 x i32> @llvm.genx.rdregioni.v4i32.v2i32.i16(<2 x i32> %1, i32 0, i32 2, i32 1, i16 0, i32 undef)
  %3 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v4i32.i16.i1(<4 x i32> undef, <4 x i32> %2, i32 0, i32 4, i32 1, i16 0, i32 undef, i1 true)
  br label %loop

loop:                                             ; preds = %entry.loop_crit_edge, %loop
  %trips.left = phi i32 [ %n, %entry.loop_crit_edge ], [ %16, %loop ]
  %addresses = phi <4 x i32> [ %3, %entry.loop_crit_edge ], [ %15, %loop ]
  %4 = sub i32 %n, %trips.left
  call void @llvm.dbg.value(metadata i32 %4, metadata !6, metadata !DIExpression()), !dbg !7
  %5 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 1, i16 0, i32 undef), !dbg !7
  %6 = bitcast <2 x i32> %5 to i64, !dbg !7
  %7 = inttoptr i64 %6 to ptr addrspace(1), !dbg !7
  store i32 %x, ptr addrspace(1) %7, align 4, !dbg !7
  %8 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %addresses, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %9 = add <2 x i32> %8, <i32 4, i32 4>
  %10 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32> %addresses, <2 x i32> %9, i32 0, i32 2, i32 2, i16 0, i32 undef, i1 true)
  %11 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %10, i32 0, i32 2, i32 2, i16 0, i32 undef)
  %12 = icmp eq <2 x i32> %11, zeroinitializer
  %13 = call <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32> %10, i32 0, i32 2, i32 2, i16 4, i32 undef)
  %14 = add <2 x i32> %13, <i32 1, i32 1>
  %15 = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32> %10, <2 x i32> %14, i32 0, i32 2, i32 2, i16 4, i32 undef, <2 x i1> %12)
  %16 = add i32 %trips.left, -1
  %17 = icmp ne i32 %16, 0
  br i1 %17, label %loop, label %exit

exit:                                             ; preds = %loop, %entry
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #0

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v2i32.i16(<2 x i32>, i32, i32, i32, i16, i32) #1

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v4i32.i16.i1(<4 x i32>, <4 x i32>, i32, i32, i32, i16, i32, i1) #1

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v4i32.i16(<4 x i32>, i32, i32, i32, i16, i32) #1

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, i1) #1

; Function Attrs: nounwind memory(none)
declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, <2 x i1>) #1

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nounwind memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", scope: null, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocalVariable(name: "at", scope: !3, file: !1, line: 2)
!7 = !DILocation(line: 2, scope: !3)
