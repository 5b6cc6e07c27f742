; XeHPC adds and shifts 64 bits itself, and lacks only logic, comparisons and what is built on them.
; RUN: genx-opt -GenXEmulate -mcpu=XeHPC -S %s

; CHECK-LABEL: @mix(
; CHECK-NEXT: %sum = add <2 x i64>
; CHECK-NEXT: %high = lshr <2 x i64>
; CHECK: xor <4 x i32> %mixed.cast, %mixed.cast{{[0-9]+}}
; CHECK: and <4 x i32> %kept.cast, <i32 255, i32 0, i32 0, i32 1>
define <2 x i64> @mix(<2 x i64> %x, <2 x i64> %y) {
  %sum = add <2 x i64> %x, %y
  %high = lshr <2 x i64> %sum, <i64 29, i64 29>
  %mixed = xor <2 x i64> %sum, %high
  %kept = and <2 x i64> %mixed, <i64 255, i64 4294967296>
  ret <2 x i64> %kept
}
