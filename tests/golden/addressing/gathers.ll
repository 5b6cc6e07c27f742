; RUN: genx-opt -passes=genx-addressing -mcpu=XeLP -S %s

; (row + 1) * 32 + 8 + (column - 1) * 4 has the constant part 36.
; CHECK: [[BASE:%.*]] = getelementptr i8, ptr addrspace(1) %records, i64 36
; CHECK: shl <2 x i64> %row, <i64 5, i64 5>
; CHECK: shl <2 x i64> %column, <i64 2, i64 2>
; CHECK: getelementptr i8, ptr addrspace(1) [[BASE]], <2 x i64>
target datalayout = "e-i64:64"
define <2 x ptr addrspace(1)> @neighbours(ptr addrspace(1) %records, <2 x i64> %row, <2 x i64> %column) {
  %below = add <2 x i64> %row, <i64 1, i64 1>
  %left = sub <2 x i64> %column, <i64 1, i64 1>
  %cells = getelementptr { i64, [5 x i32] }, ptr addrspace(1) %records, <2 x i64> %below, i32 1, <2 x i64> %left
  ret <2 x ptr addrspace(1)> %cells
}
