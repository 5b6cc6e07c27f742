; RUN: genx-opt -passes=genx-gep-lowering -S %s

; CHECK: add i64 {{.*}}, !dbg [[LINE:![0-9]+]]
; CHECK: %at = inttoptr {{.*}}, !dbg [[LINE]]
; CHECK: @llvm.dbg.value(metadata ptr addrspace(1) %at,
define i64 @kernel(ptr addrspace(1) %base) !dbg !3 {
  %at = getelementptr i32, ptr addrspace(1) %base, i64 2, !dbg !5
  call void @llvm.dbg.value(metadata ptr addrspace(1) %at, metadata !4, metadata !DIExpression()), !dbg !5
  %address = ptrtoint ptr addrspace(1) %at to i64
  ret i64 %address
}

declare void @llvm.dbg.value(metadata, metadata, metadata)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, line: 1, type: !DISubroutineType(types: !{}), unit: !0)
!4 = !DILocalVariable(name: "at", scope: !3, file: !1, line: 2)
!5 = !DILocation(line: 2, scope: !3)
