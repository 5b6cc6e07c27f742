; Every new instruction has the location of the old one, and the variable follows the joined value.
; RUN: genx-opt -GenXEmulate -mcpu=XeLP -S %s

; CHECK: @llvm.genx.addc{{.*}}, !dbg [[LINE:![0-9]+]]
; CHECK: %next = bitcast <1 x i64> {{.*}} to i64, !dbg [[LINE]]
; CHECK-NEXT: @llvm.dbg.value(metadata i64 %next,
define i64 @step(i64 %x) !dbg !3 {
  %next = add i64 %x, 1, !dbg !6
  call void @llvm.dbg.value(metadata i64 %next, metadata !5, metadata !DIExpression()), !dbg !6
  ret i64 %next
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "step.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "step", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "next", scope: !3, file: !1, line: 2, type: !4)
!6 = !DILocation(line: 2, column: 8, scope: !3)
