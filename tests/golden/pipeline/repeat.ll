; One round of these two leaves work for the next, which repeat finds.
; RUN: genx-opt -passes='repeat(instsimplify,mem2reg)' -S %s

; CHECK-LABEL: @difference(
; CHECK-NEXT: ret i32 0
define i32 @difference(i32 %x) {
  %slot = alloca i32
  store i32 %x, i32* %slot
  %same = load i32, i32* %slot
  %zero = sub i32 %x, %same
  ret i32 %zero
}
