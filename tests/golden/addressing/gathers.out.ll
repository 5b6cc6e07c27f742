target datalayout = "e-i64:64"

define <2 x ptr addrspace(1)> @neighbours(ptr addrspace(1) %records, <2 x i64> %row, <2 x i64> %column) {
  %1 = getelementptr i8, ptr addrspace(1) %records, i64 36
  %2 = shl <2 x i64> %row, <i64 5, i64 5>
  %3 = shl <2 x i64> %column, <i64 2, i64 2>
  %4 = add <2 x i64> %2, %3
  %5 = getelementptr i8, ptr addrspace(1) %1, <2 x i64> %4
  ret <2 x ptr addrspace(1)> %5
}
