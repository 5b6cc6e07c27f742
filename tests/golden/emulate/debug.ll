; A value that the debugger knows is still there whole, and new instructions keep their line.
; RUN: genx-opt -passes=genx-emulate -mcpu=XeLP -S %s

; CHECK: add i32 {{.*}} !dbg [[LINE:![0-9]+]]
; CHECK: [[SUM:%[0-9]+]] = bitcast <2 x i32> {{.*}} to i64, !dbg [[LINE]]
; CHECK-NEXT: @llvm.dbg.value(metadata i64 [[SUM]],
define i32 @upper(i64 %x, i64 %y) !dbg !3 {
  %sum = add i64 %x, %y, !dbg !6
  call void @llvm.dbg.value(metadata i64 %sum, metadata !5, metadata !DIExpression()), !dbg !6
  %high = lshr i64 %sum, 32, !dbg !7
  %word = trunc i64 %high to i32, !dbg !7
  ret i32 %word, !dbg !7
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "upper.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "upper", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!5 = !DILocalVariable(name: "sum", scope: !3, file: !1, line: 2, type: !4)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DILocation(line: 3, scope: !3)
