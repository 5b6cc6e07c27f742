define void @copy(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %0 = ptrtoint ptr addrspace(1) %in to i64
  %1 = ptrtoint ptr addrspace(1) %out to i64
  %2 = icmp slt i32 0, %n
  %3 = select i1 %2, i32 %n, i32 1
  br label %loop

loop:                                             ; preds = %loop, %entry
  %trips.left = phi i32 [ %3, %entry ], [ %9, %loop ]
  %offset = phi i64 [ 0, %entry ], [ %8, %loop ]
  %4 = add i64 %0, %offset
  %5 = inttoptr i64 %4 to ptr addrspace(1)
  %x = load i32, ptr addrspace(1) %5, align 4
  %6 = add i64 %1, %offset
  %7 = inttoptr i64 %6 to ptr addrspace(1)
  store i32 %x, ptr addrspace(1) %7, align 4
  %8 = add i64 %offset, 4
  %9 = add i32 %trips.left, -1
  %10 = icmp ne i32 %9, 0
  br i1 %10, label %loop, label %exit

exit:                                             ; preds = %loop
  ret void
}
