define i32 @upper(i64 %x, i64 %y) !dbg !3 {
  %1 = bitcast i64 %x to <2 x i32>, !dbg !6
  %2 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %1, i32 0, i32 1, i32 0, i16 0, i32 undef), !dbg !6
  %3 = bitcast i64 %y to <2 x i32>, !dbg !6
  %4 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %3, i32 0, i32 1, i32 0, i16 0, i32 undef), !dbg !6
  %5 = add i32 %2, %4, !dbg !6
  %6 = call i32 @llvm.genx.ssmad.i32.i32(i32 %4, i32 -1, i32 -1), !dbg !6
  %7 = icmp ugt i32 %2, %6, !dbg !6
  %8 = sext i1 %7 to i32, !dbg !6
  %9 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %3, i32 0, i32 1, i32 0, i16 4, i32 undef), !dbg !6
  %10 = call i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32> %1, i32 0, i32 1, i32 0, i16 4, i32 undef), !dbg !6
  %11 = add i32 %9, %10, !dbg !6
  %12 = bitcast i32 %8 to <2 x i16>, !dbg !6
  %13 = call i16 @llvm.genx.rdregioni.i16.v2i16.i16(<2 x i16> %12, i32 0, i32 1, i32 0, i16 0, i32 undef), !dbg !6
  %14 = sext i16 %13 to i32, !dbg !6
  %15 = call i32 @llvm.genx.ssmad.i32.i32(i32 %14, i32 -1, i32 %11), !dbg !6
  %16 = call <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32> undef, i32 %5, i32 0, i32 1, i32 2, i16 0, i32 undef, i1 true), !dbg !6
  %17 = call <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32> %16, i32 %15, i32 0, i32 1, i32 2, i16 4, i32 undef, i1 true), !dbg !6
  %18 = bitcast <2 x i32> %17 to i64, !dbg !6
  call void @llvm.dbg.value(metadata i64 %18, metadata !7, metadata !DIExpression()), !dbg !6
  ret i32 %15, !dbg !9
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #0

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.rdregioni.i32.v2i32.i16(<2 x i32>, i32, i32, i32, i16, i32) #1

; Function Attrs: nounwind memory(none)
declare i32 @llvm.genx.ssmad.i32.i32(i32, i32, i32) #1

; Function Attrs: nounwind memory(none)
declare i16 @llvm.genx.rdregioni.i16.v2i16.i16(<2 x i16>, i32, i32, i32, i16, i32) #1

; Function Attrs: nounwind memory(none)
declare <2 x i32> @llvm.genx.wrregioni.v2i32.i32.i16.i1(<2 x i32>, i32, i32, i32, i32, i16, i32, i1) #1

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nounwind memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "upper.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "upper", scope: null, file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocation(line: 2, scope: !3)
!7 = !DILocalVariable(name: "sum", scope: !3, file: !1, line: 2, type: !8)
!8 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!9 = !DILocation(line: 3, scope: !3)
