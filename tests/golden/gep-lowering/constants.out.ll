target datalayout = "e-p:64:64-i64:64"

@table = addrspace(1) global [8 x i32] zeroinitializer

define i64 @pick(i32 %which) {
entry:
  %0 = ptrtoint ptr addrspace(1) @table to i64
  %1 = add i64 %0, 12
  %2 = inttoptr i64 %1 to ptr addrspace(1)
  switch i32 %which, label %exit [
    i32 0, label %exit
  ]

exit:                                             ; preds = %entry, %entry
  %cell = phi ptr addrspace(1) [ %2, %entry ], [ %2, %entry ]
  store i32 1, ptr addrspace(1) %cell, align 4
  %3 = ptrtoint ptr addrspace(1) @table to i64
  %4 = add i64 %3, 20
  ret i64 %4
}
