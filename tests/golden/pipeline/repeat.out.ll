define i32 @difference(i32 %x) {
  ret i32 0
}
