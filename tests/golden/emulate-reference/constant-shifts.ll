; Constant counts never leave 0..31, even where the lanes disagree on which side of 32 they are.
; RUN: genx-opt -GenXEmulate -mcpu=XeLP -S %s

; CHECK-LABEL: @near(
; CHECK: shl <2 x i32> %y.HiSplit, <i32 29, i32 1>
define <2 x i64> @near(<2 x i64> %x) {
  %y = ashr <2 x i64> %x, <i64 3, i64 31>
  ret <2 x i64> %y
}

; CHECK-LABEL: @far(
; CHECK: lshr <2 x i32> %y.HiSplit, <i32 0, i32 8>
define <2 x i64> @far(<2 x i64> %x) {
  %y = lshr <2 x i64> %x, <i64 32, i64 40>
  ret <2 x i64> %y
}

; CHECK-LABEL: @mixed(
; CHECK-NOT: {{(shl|lshr) .*i32 (-|3[2-9]|[4-6][0-9])}}
; CHECK: ret
define <3 x i64> @mixed(<3 x i64> %x) {
  %y = shl <3 x i64> %x, <i64 0, i64 9, i64 50>
  ret <3 x i64> %y
}
