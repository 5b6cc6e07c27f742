; RUN: genx-opt -passes=genx-gep-lowering -S %s
target datalayout = "e-p:64:64-i64:64"
@table = addrspace(1) global [8 x i32] zeroinitializer

; A phi's constant is computed in the block that it comes from, once for both edges.
; CHECK: ptrtoint ptr addrspace(1) @table to i64
; CHECK: add i64 {{.*}}, 12
; CHECK: [[CELL:%.*]] = inttoptr
; CHECK: switch
; CHECK: phi ptr addrspace(1) [ [[CELL]], %entry ], [ [[CELL]], %entry ]
; CHECK-NOT: getelementptr
define i64 @pick(i32 %which) {
entry:
  switch i32 %which, label %exit [ i32 0, label %exit ]
exit:
  %cell = phi ptr addrspace(1) [ getelementptr ([8 x i32], ptr addrspace(1) @table, i64 0, i64 3), %entry ],
                               [ getelementptr ([8 x i32], ptr addrspace(1) @table, i64 0, i64 3), %entry ]
  store i32 1, ptr addrspace(1) %cell
  ret i64 ptrtoint (ptr addrspace(1) getelementptr ([8 x i32], ptr addrspace(1) @table, i64 0, i64 5) to i64)
}
