; RUN: genx-opt -passes=genx-addressing -mcpu=XeLP -S %s

; 2 * i is even, so 2 * i + 1 cannot wrap away from it.
; CHECK-LABEL: @adjacent(
; CHECK: load <32 x i32>
; CHECK-NOT: load
define <16 x float> @adjacent(ptr addrspace(1) %in, i32 %i) {
  %even = shl i32 %i, 1
  %odd = add i32 %even, 1
  %even.wide = zext i32 %even to i64
  %odd.wide = zext i32 %odd to i64
  %first = getelementptr <16 x float>, ptr addrspace(1) %in, i64 %even.wide
  %second = getelementptr <16 x float>, ptr addrspace(1) %in, i64 %odd.wide
  %y = load <16 x float>, ptr addrspace(1) %second, align 64
  %x = load <16 x float>, ptr addrspace(1) %first, align 64
  %sum = fadd <16 x float> %x, %y
  ret <16 x float> %sum
}

; i + 1 can.
; CHECK-LABEL: @may_wrap(
; CHECK-COUNT-2: store <16 x i32>
define void @may_wrap(ptr addrspace(1) %out, i32 %i, <16 x i32> %x) {
  %after = add i32 %i, 1
  %i.wide = zext i32 %i to i64
  %after.wide = zext i32 %after to i64
  %first = getelementptr <16 x i32>, ptr addrspace(1) %out, i64 %i.wide
  %second = getelementptr <16 x i32>, ptr addrspace(1) %out, i64 %after.wide
  store <16 x i32> %x, ptr addrspace(1) %first, align 64
  store <16 x i32> %x, ptr addrspace(1) %second, align 64
  ret void
}

; The store may write what the later loads read.
; CHECK-LABEL: @may_alias(
; CHECK: load <16 x i32>
; CHECK: store
; CHECK: load <32 x i32>
define <16 x i32> @may_alias(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr <16 x i32>, ptr addrspace(1) %in, i64 1
  %x = load <16 x i32>, ptr addrspace(1) %in, align 64
  store <16 x i32> %x, ptr addrspace(1) %out, align 64
  %y = load <16 x i32>, ptr addrspace(1) %second, align 64
  %z = load <16 x i32>, ptr addrspace(1) %in, align 64
  %sum = add <16 x i32> %y, %z
  ret <16 x i32> %sum
}

; CHECK-LABEL: @cannot_alias(
; CHECK: load
; CHECK-NOT: load
; CHECK: ret i32 %x
define i32 @cannot_alias(ptr addrspace(1) noalias %out, ptr addrspace(1) %in) {
  %x = load i32, ptr addrspace(1) %in
  store i32 %x, ptr addrspace(1) %out
  %y = load i32, ptr addrspace(1) %in
  ret i32 %y
}

; CHECK-LABEL: @ordered(
; CHECK-COUNT-2: load volatile <16 x i32>
; CHECK-COUNT-2: load atomic i32
define void @ordered(ptr addrspace(1) %in) {
  %second = getelementptr <16 x i32>, ptr addrspace(1) %in, i64 1
  %x = load volatile <16 x i32>, ptr addrspace(1) %in, align 64
  %y = load volatile <16 x i32>, ptr addrspace(1) %second, align 64
  %z = load atomic i32, ptr addrspace(1) %in monotonic, align 4
  %w = load atomic i32, ptr addrspace(1) %in monotonic, align 4
  ret void
}

; CHECK-LABEL: @wide(
; CHECK: store <32 x i32> {{.*}} align 256
; CHECK: store <32 x i32> {{.*}} align 128
define void @wide(ptr addrspace(1) %out, <32 x i64> %x) {
  store <32 x i64> %x, ptr addrspace(1) %out, align 256
  ret void
}

; Wider lanes would spread one poison byte to its neighbours.
; CHECK-LABEL: @narrow_lanes(
; CHECK: store <64 x i8>
; CHECK-COUNT-2: load <64 x i16>
define <128 x i16> @narrow_lanes(ptr addrspace(1) %out, ptr addrspace(1) %in, <32 x i8> %bytes, <4 x i64> %longs) {
  %second = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <32 x i8> %bytes, ptr addrspace(1) %out, align 32
  store <4 x i64> %longs, ptr addrspace(1) %second, align 32
  %shorts = load <128 x i16>, ptr addrspace(1) %in, align 32
  ret <128 x i16> %shorts
}

; 96 bytes are two blocks.
; CHECK-LABEL: @odd_size(
; CHECK: load <16 x i32>, {{.*}} align 32
; CHECK: load <8 x i32>, {{.*}} align 32
define <12 x i64> @odd_size(ptr addrspace(1) %in) {
  %x = load <12 x i64>, ptr addrspace(1) %in, align 32
  ret <12 x i64> %x
}

; No block message stores at this alignment, nor moves three lanes. Lanes that are not aligned stay with the driver.
; CHECK-LABEL: @no_blocks(
; CHECK: svm.gather.v4f32.v4i1.v4i64(<4 x i1> <i1 true, i1 true, i1 true, i1 false>
; CHECK: svm.scatter.v4i1.v4i64.v4i64(
; CHECK: store <4 x i64> {{.*}} align 4
define <3 x float> @no_blocks(ptr addrspace(1) %out, ptr addrspace(1) %packed, ptr addrspace(1) %in, <4 x i64> %x) {
  %point = load <3 x float>, ptr addrspace(1) %in, align 16
  store <4 x i64> %x, ptr addrspace(1) %out, align 8
  store <4 x i64> %x, ptr addrspace(1) %packed, align 4
  ret <3 x float> %point
}

; Scatters join too, and take their distance from the base in their offsets.
; CHECK-LABEL: @adjacent_scatters(
; CHECK: add <4 x i64> {{.*}}, <i64 40, i64 48, i64 56, i64 64>
; CHECK-COUNT-1: svm.scatter.v4i1.v4i64.v4i64(
; CHECK-NEXT: ret
define void @adjacent_scatters(ptr addrspace(1) %out, <2 x i64> %x, <2 x double> %y) {
  %first = getelementptr i64, ptr addrspace(1) %out, i64 5
  %second = getelementptr i64, ptr addrspace(1) %out, i64 7
  store <2 x i64> %x, ptr addrspace(1) %first, align 8
  store <2 x double> %y, ptr addrspace(1) %second, align 8
  ret void
}
