target datalayout = "e-p:64:64-i64:64"

define <2 x ptr addrspace(1)> @scalar_index(<2 x ptr addrspace(1)> %bases) {
  %1 = ptrtoint <2 x ptr addrspace(1)> %bases to <2 x i64>
  %2 = add <2 x i64> %1, <i64 12, i64 12>
  %next = inttoptr <2 x i64> %2 to <2 x ptr addrspace(1)>
  ret <2 x ptr addrspace(1)> %next
}

define <2 x ptr addrspace(1)> @mixed_indices(ptr addrspace(1) %base, <2 x i32> %rows, i64 %column) {
  %1 = ptrtoint ptr addrspace(1) %base to i64
  %2 = shl i64 %column, 2
  %3 = add i64 %1, %2
  %4 = add i64 %3, 4
  %5 = sext <2 x i32> %rows to <2 x i64>
  %6 = shl <2 x i64> %5, <i64 5, i64 5>
  %7 = insertelement <2 x i64> undef, i64 %4, i32 0
  %8 = shufflevector <2 x i64> %7, <2 x i64> undef, <2 x i32> zeroinitializer
  %9 = add <2 x i64> %8, %6
  %cells = inttoptr <2 x i64> %9 to <2 x ptr addrspace(1)>
  ret <2 x ptr addrspace(1)> %cells
}
