define i64 @kernel(ptr addrspace(1) %base) !dbg !3 {
  %1 = ptrtoint ptr addrspace(1) %base to i64, !dbg !6
  %2 = add i64 %1, 8, !dbg !6
  %at = inttoptr i64 %2 to ptr addrspace(1), !dbg !6
  call void @llvm.dbg.value(metadata ptr addrspace(1) %at, metadata !7, metadata !DIExpression()), !dbg !6
  ret i64 %2
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", scope: null, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocation(line: 2, scope: !3)
!7 = !DILocalVariable(name: "at", scope: !3, file: !1, line: 2)
