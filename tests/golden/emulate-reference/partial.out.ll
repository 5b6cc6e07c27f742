define <2 x i64> @mix(<2 x i64> %x, <2 x i64> %y) {
  %sum = add <2 x i64> %x, %y
  %high = lshr <2 x i64> %sum, <i64 29, i64 29>
  %mixed.cast = bitcast <2 x i64> %sum to <4 x i32>
  %mixed.cast1 = bitcast <2 x i64> %high to <4 x i32>
  %1 = xor <4 x i32> %mixed.cast, %mixed.cast1
  %mixed.recast = bitcast <4 x i32> %1 to <2 x i64>
  %kept.cast = bitcast <2 x i64> %mixed.recast to <4 x i32>
  %2 = and <4 x i32> %kept.cast, <i32 255, i32 0, i32 0, i32 1>
  %kept.recast = bitcast <4 x i32> %2 to <2 x i64>
  ret <2 x i64> %kept.recast
}
