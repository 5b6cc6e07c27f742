target datalayout = "e-p:64:64-p3:32:32-i64:64"

%record = type { i32, [5 x i64] }

define i64 addrspace(1)* @field(%record addrspace(1)* %base, i64 %row, i32 %column) {
  %1 = ptrtoint %record addrspace(1)* %base to i64
  %2 = mul i64 %row, 48
  %3 = add i64 %1, %2
  %4 = sext i32 %column to i64
  %5 = shl i64 %4, 3
  %6 = add i64 %3, %5
  %7 = add i64 %6, 8
  %cell = inttoptr i64 %7 to i64 addrspace(1)*
  ret i64 addrspace(1)* %cell
}

define i32 addrspace(3)* @narrow_pointer([4 x i32] addrspace(3)* %base, i64 %index) {
  %1 = ptrtoint [4 x i32] addrspace(3)* %base to i32
  %2 = trunc i64 %index to i32
  %3 = shl i32 %2, 2
  %4 = add i32 %1, %3
  %5 = add i32 %4, -16
  %cell = inttoptr i32 %5 to i32 addrspace(3)*
  ret i32 addrspace(3)* %cell
}

define i64 @chain(i32 addrspace(1)* %base, i64 %index) {
  %1 = ptrtoint i32 addrspace(1)* %base to i64
  %2 = shl i64 %index, 2
  %3 = add i64 %1, %2
  %4 = add i64 %3, 3
  ret i64 %4
}

define i64 @lossy_casts(i64 %wide) {
  %pointer = inttoptr i64 %wide to i8 addrspace(3)*
  %address = ptrtoint i8 addrspace(3)* %pointer to i64
  ret i64 %address
}
