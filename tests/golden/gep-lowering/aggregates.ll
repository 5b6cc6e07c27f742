; RUN: genx-opt -passes=genx-gep-lowering -S %s
target datalayout = "e-p:64:64-p3:32:32-i64:64"
%record = type { i32, [5 x i64] }

; CHECK-LABEL: @field(
; CHECK: mul i64 %row, 48
; CHECK: [[COLUMN:%.*]] = sext i32 %column to i64
; CHECK: shl i64 [[COLUMN]], 3
; CHECK: add i64 {{.*}}, 8
; CHECK: %cell = inttoptr
define i64 addrspace(1)* @field(%record addrspace(1)* %base, i64 %row, i32 %column) {
  %cell = getelementptr %record, %record addrspace(1)* %base, i64 %row, i32 1, i32 %column
  ret i64 addrspace(1)* %cell
}

; CHECK-LABEL: @narrow_pointer(
; CHECK: ptrtoint {{.*}} to i32
; CHECK: trunc i64 %index to i32
; CHECK: add i32 {{.*}}, -16
define i32 addrspace(3)* @narrow_pointer([4 x i32] addrspace(3)* %base, i64 %index) {
  %cell = getelementptr [4 x i32], [4 x i32] addrspace(3)* %base, i8 -1, i64 %index
  ret i32 addrspace(3)* %cell
}

; CHECK-LABEL: @chain(
; CHECK-NOT: inttoptr
; CHECK: ret i64
define i64 @chain(i32 addrspace(1)* %base, i64 %index) {
  %first = getelementptr i32, i32 addrspace(1)* %base, i64 %index
  %bytes = bitcast i32 addrspace(1)* %first to i8 addrspace(1)*
  %second = getelementptr i8, i8 addrspace(1)* %bytes, i64 3
  %address = ptrtoint i8 addrspace(1)* %second to i64
  ret i64 %address
}

; The pointer cuts the integer, so the two casts do not cancel.
; CHECK-LABEL: @lossy_casts(
; CHECK: inttoptr
; CHECK: ptrtoint
define i64 @lossy_casts(i64 %wide) {
  %pointer = inttoptr i64 %wide to i8 addrspace(3)*
  %address = ptrtoint i8 addrspace(3)* %pointer to i64
  ret i64 %address
}
