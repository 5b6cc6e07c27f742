; Known bits remove a carry and the cross products, and a half that nobody reads is never computed.
; RUN: genx-opt -passes=genx-emulate -mcpu=XeLP -S %s

; CHECK-LABEL: @no_carry(
; CHECK-NOT: icmp
; CHECK-NOT: mulh
; CHECK: ret
define <2 x i64> @no_carry(<2 x i16> %row, <2 x i16> %column) {
  %r = zext <2 x i16> %row to <2 x i64>
  %c = zext <2 x i16> %column to <2 x i64>
  %start = mul <2 x i64> %r, <i64 1000, i64 1000>
  %at = add <2 x i64> %start, %c
  ret <2 x i64> %at
}

; CHECK-LABEL: @low_half(
; CHECK-NOT: i16 4
; CHECK: uumul.v2i32
; CHECK-NEXT: ret
define <2 x i32> @low_half(<2 x i64> %x, <2 x i64> %y) {
  %product = mul <2 x i64> %x, %y
  %low = trunc <2 x i64> %product to <2 x i32>
  ret <2 x i32> %low
}
