; RUN: genx-opt -passes=genx-region-collapsing -S %s

; CHECK: %mid = {{.*}} %v, {{.*}} !dbg [[SECOND:![0-9]+]]
; CHECK-NEXT: dbg.value(metadata <4 x i32> %mid,
; CHECK: [[SECOND]] = !DILocation(line: 3,
define <4 x i32> @f(<16 x i32> %v) !dbg !3 {
  %odd = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %v, i32 0, i32 8, i32 2, i16 4, i32 undef), !dbg !6
  %mid = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %odd, i32 0, i32 4, i32 1, i16 8, i32 undef), !dbg !7
  call void @llvm.dbg.value(metadata <4 x i32> %mid, metadata !4, metadata !DIExpression()), !dbg !7
  ret <4 x i32> %mid
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "mid", scope: !3, file: !1, line: 3, type: !5)
!5 = !DIBasicType(name: "int4", size: 128, encoding: DW_ATE_signed)
!6 = !DILocation(line: 2, scope: !3)
!7 = !DILocation(line: 3, scope: !3)

declare void @llvm.dbg.value(metadata, metadata, metadata)
declare <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
