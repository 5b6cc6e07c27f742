; Intel's driver may apply a scalar flag to the first lane only, so a flag that is not constant is spread over the lanes.
; RUN: genx-opt -GenXEmulate -mcpu=XeLP -S %s

; CHECK-LABEL: @at_run_time(
; CHECK: %sel.lo = select <2 x i1>
define <2 x i64> @at_run_time(i1 %flag, <2 x i64> %x, <2 x i64> %y) {
  %r = select i1 %flag, <2 x i64> %x, <2 x i64> %y
  ret <2 x i64> %r
}

; CHECK-LABEL: @constant(
; CHECK: %sel.lo = select i1 false,
define <2 x i64> @constant(<2 x i64> %x, <2 x i64> %y) {
  %r = select i1 false, <2 x i64> %x, <2 x i64> %y
  ret <2 x i64> %r
}
