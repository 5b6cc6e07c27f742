; The GPU takes a count modulo 32. When one of LLVM's passes follows, the count is masked.
; RUN: genx-opt -GenXEmulate -mcpu=XeLP -S %s
; RUN: genx-opt -passes='genx-emulate<style=reference>,dce' -mcpu=XeLP -S %s

; CHECK-LABEL: @scale(
; CHECK: shl <1 x i32> %y.LoSplit, %count
; CHECK-LABEL: @scale(
; CHECK: [[MASKED:%.*]] = and <1 x i32> %count, <i32 31>
; CHECK-NEXT: shl <1 x i32> %y.LoSplit, [[MASKED]]
define i64 @scale(i64 %x, i64 %n) {
  %y = shl i64 %x, %n
  ret i64 %y
}
