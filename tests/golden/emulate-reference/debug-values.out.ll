define i64 @step(i64 %x) !dbg !3 {
  %next.iv32cast = bitcast i64 %x to <2 x i32>, !dbg !6
  %next.LoSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %next.iv32cast, i32 0, i32 1, i32 2, i16 0, i32 undef), !dbg !6
  %next.HiSplit = call <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32> %next.iv32cast, i32 0, i32 1, i32 2, i16 4, i32 undef), !dbg !6
  %1 = call { <1 x i32>, <1 x i32> } @llvm.genx.addc.v1i32.v1i32(<1 x i32> %next.LoSplit, <1 x i32> <i32 1>), !dbg !6
  %2 = extractvalue { <1 x i32>, <1 x i32> } %1, 1, !dbg !6
  %3 = extractvalue { <1 x i32>, <1 x i32> } %1, 0, !dbg !6
  %add_hi.part = add <1 x i32> %3, %next.HiSplit, !dbg !6
  %add_hi = add <1 x i32> %add_hi.part, zeroinitializer, !dbg !6
  %4 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> undef, <1 x i32> %2, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true), !dbg !6
  %5 = call <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32> %4, <1 x i32> %add_hi, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true), !dbg !6
  %6 = bitcast <2 x i32> %5 to <1 x i64>, !dbg !6
  %next = bitcast <1 x i64> %6 to i64, !dbg !6
  call void @llvm.dbg.value(metadata i64 %next, metadata !7, metadata !DIExpression()), !dbg !6
  ret i64 %next
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #0

; Function Attrs: nounwind memory(none)
declare <1 x i32> @llvm.genx.rdregioni.v1i32.v2i32.i16(<2 x i32>, i32, i32, i32, i16, i32) #1

; Function Attrs: nounwind memory(none)
declare { <1 x i32>, <1 x i32> } @llvm.genx.addc.v1i32.v1i32(<1 x i32>, <1 x i32>) #1

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.wrregioni.v2i32.v1i32.i16.i1(<2 x i32>, <1 x i32>, i32, i32, i32, i16, i32, i1) #1

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nounwind memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "step.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "step", scope: null, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocation(line: 2, column: 8, scope: !3)
!7 = !DILocalVariable(name: "next", scope: !3, file: !1, line: 2, type: !8)
!8 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
