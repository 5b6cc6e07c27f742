target datalayout = "e-p:64:64-i64:64"

define void @fill(ptr addrspace(1) %base, i32 %start, i32 %n) {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %0 = ptrtoint ptr addrspace(1) %base to i64
  %1 = sext i32 %start to i64
  %2 = shl i64 %1, 2
  %3 = add i64 %0, %2
  %4 = sext i32 %i to i64
  %5 = shl i64 %4, 2
  %6 = add i64 %3, %5
  %first = inttoptr i64 %6 to ptr addrspace(1)
  store i32 0, ptr addrspace(1) %first, align 4
  %wrapping = add i32 %i, %n
  %7 = sext i32 %wrapping to i64
  %8 = shl i64 %7, 2
  %9 = add i64 %0, %8
  %second = inttoptr i64 %9 to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %second, align 4
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %exit

exit:                                             ; preds = %loop
  ret void
}
