define <2 x i64> @flip(<2 x i64> %x, <2 x i64> %y) {
  %1 = bitcast <2 x i64> %x to <4 x i32>
  %2 = bitcast <2 x i64> %y to <4 x i32>
  %3 = xor <4 x i32> %1, %2
  %4 = bitcast <4 x i32> %3 to <2 x i64>
  ret <2 x i64> %4
}
