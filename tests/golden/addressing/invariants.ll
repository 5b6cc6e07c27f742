; The load leaves the loop but stays behind its guard, and a debugger can still see the counter.
; RUN: genx-opt -passes=genx-addressing -mcpu=XeLP -S %s

; CHECK: br i1 %none
; CHECK: load i32, ptr addrspace(1) %in
; CHECK: loop:
; CHECK: %trips.left = phi
; CHECK: [[DONE:%.*]] = sub i32 {{.*}}, %trips.left
; CHECK: @llvm.dbg.value(metadata i32 [[DONE]],
; CHECK: store i32 %x, {{.*}} !dbg
define void @kernel(ptr addrspace(1) noalias %out, ptr addrspace(1) %in, i32 %n) !dbg !3 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.dbg.value(metadata i32 %i, metadata !4, metadata !DIExpression()), !dbg !5
  %x = load i32, ptr addrspace(1) %in
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %x, ptr addrspace(1) %to, !dbg !5
  %next = add nsw i32 %i, 1
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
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
