; Kernels whose plainest emulation Intel's driver miscompiles, each with what would go wrong.
target triple = "spir64-unknown-unknown"

@register = internal global <16 x i64> zeroinitializer, align 128 #1

; The select becomes a masked write, whose scalar flag enables the first lane only.
define dllexport spir_kernel void @uniform_choice(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  %few = icmp ult i32 %n, 4
  %r = select i1 %few, <8 x i64> zeroinitializer, <8 x i64> %x
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The extension is folded into the conversion, which then takes it as signed.
define dllexport spir_kernel void @extension_into_float(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  %half = trunc <8 x i64> %x to <8 x i16>
  %word = sext <8 x i16> %half to <8 x i32>
  %wide = zext <8 x i32> %word to <8 x i64>
  %float = uitofp <8 x i64> %wide to <8 x float>
  %bits = bitcast <8 x float> %float to <8 x i32>
  %r = zext <8 x i32> %bits to <8 x i64>
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The same, once the `or` has been done on bytes.
define dllexport spir_kernel void @extension_through_logic(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  %byte = trunc <8 x i64> %x to <8 x i8>
  %word = sext <8 x i8> %byte to <8 x i32>
  %wide = zext <8 x i32> %word to <8 x i64>
  %divisor = or <8 x i64> %wide, <i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2, i64 2>
  %r = sdiv <8 x i64> %x, %divisor
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The shift is done on bytes, and its sign extension swallows the zero extension.
define dllexport spir_kernel void @extension_through_shift(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  %byte = trunc <8 x i64> %x to <8 x i8>
  %wide = sext <8 x i8> %byte to <8 x i64>
  %sign = lshr <8 x i64> %wide, <i64 8, i64 8, i64 8, i64 8, i64 8, i64 8, i64 8, i64 8>
  %r = and <8 x i64> %sign, <i64 65535, i64 65535, i64 65535, i64 65535, i64 65535, i64 65535, i64 65535, i64 65535>
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The mask is lost.
define dllexport spir_kernel void @extension_masked(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  %byte = trunc <8 x i64> %x to <8 x i8>
  %wide = sext <8 x i8> %byte to <8 x i64>
  %r = and <8 x i64> %wide, <i64 65535, i64 65535, i64 65535, i64 65535, i64 65535, i64 65535, i64 65535, i64 65535>
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The negation is folded into the compare, with 33 bits.
define dllexport spir_kernel void @negation_compared(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  %y = load <8 x i64>, ptr addrspace(1) %out, align 32
  %minus = sub <8 x i64> zeroinitializer, %x
  %less = icmp ult <8 x i64> %minus, %y
  %r = select <8 x i1> %less, <8 x i64> %x, <8 x i64> %y
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The same, once the driver has found that the first operand is zero.
define dllexport spir_kernel void @negation_uncovered(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  %y = load <8 x i64>, ptr addrspace(1) %out, align 32
  %nothing = sub <8 x i64> %x, %x
  %float = sitofp <8 x i64> %nothing to <8 x float>
  %bits = bitcast <8 x float> %float to <8 x i32>
  %zero = zext <8 x i32> %bits to <8 x i64>
  %minus = sub <8 x i64> %zero, %x
  %r = sub <8 x i64> %minus, %y
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; `absi` turns the unsigned compare beside it signed.
define dllexport spir_kernel void @magnitude_compared(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  %y = load <8 x i64>, ptr addrspace(1) %out, align 32
  %word = trunc <8 x i64> %x to <8 x i32>
  %wide = sext <8 x i32> %word to <8 x i64>
  %magnitude = call <8 x i64> @llvm.abs.v8i64(<8 x i64> %wide, i1 false)
  %r = add <8 x i64> %magnitude, %y
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The sign of the constant counts twice in `smulh`.
define dllexport spir_kernel void @small_negative_factor(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  %word = trunc <8 x i64> %x to <8 x i32>
  %wide = sext <8 x i32> %word to <8 x i64>
  %r = mul <8 x i64> %wide, <i64 -1168, i64 -1168, i64 -1168, i64 -1168, i64 -1168, i64 -1168, i64 -1168, i64 -1168>
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The two stores become one, and the select the scalar mask of a write.
define dllexport spir_kernel void @uniform_choice_merged(ptr addrspace(1) %out, i32 %n) #0 {
  %few = icmp ult i32 %n, 4
  %r = select i1 %few, <4 x float> zeroinitializer, <4 x float> <float 1.0, float 1.0, float 1.0, float 1.0>
  %second = getelementptr i8, ptr addrspace(1) %out, i32 16
  store <4 x float> zeroinitializer, ptr addrspace(1) %out, align 32
  store <4 x float> %r, ptr addrspace(1) %second, align 16
  ret void
}

; The extension becomes a byte operand of `add3`, on which the driver aborts.
define dllexport spir_kernel void @byte_in_sum(ptr addrspace(1) %out, i64 %k) #0 {
  %byte = trunc i64 %k to i8
  %wide = sext i8 %byte to i64
  %high = call i64 @llvm.fshr.i64(i64 %wide, i64 8, i64 32)
  %sum = add i64 %high, 72057594037927935
  %less = icmp ult i64 %k, %sum
  %r = zext i1 %less to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; The index may wrap, so it has a step of -1 in a register. An unsigned maximum with 0 would turn signed and lose it.
define dllexport spir_kernel void @falling_index(ptr addrspace(1) %out, i32 %n) #0 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = sub i32 8, %i
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %i, ptr addrspace(1) %place
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The branch is flattened, and the phi becomes such a select.
define dllexport spir_kernel void @uniform_branch(ptr addrspace(1) %out, i32 %n) #0 {
entry:
  %zero = sext <4 x i32> zeroinitializer to <4 x i64>
  %few = icmp ult i32 %n, 4
  br i1 %few, label %arm, label %join
arm:
  br label %join
join:
  %r = phi <4 x i64> [ %zero, %entry ], [ <i64 -77, i64 -77, i64 -77, i64 -77>, %arm ]
  %shifted = lshr <4 x i64> %r, <i64 9, i64 9, i64 9, i64 9>
  store <4 x i64> %shifted, ptr addrspace(1) %out, align 32
  ret void
}

; The driver unrolls the loop, and the first difference is a negation.
define dllexport spir_kernel void @unrolled_differences(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
entry:
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %left = phi <8 x i64> [ zeroinitializer, %entry ], [ %r, %loop ]
  %r = sub <8 x i64> %left, %x
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The carry of the second sum tests against `!(k - 1)`, which is a negation.
define dllexport spir_kernel void @inverted_predecessor(ptr addrspace(1) %out, i64 %k) #0 {
entry:
  %before = add i64 %k, -1
  br label %later
later:
  %index = load i32, ptr addrspace(1) %out
  %wide = zext i32 %index to i64
  %r = add i64 %before, %wide
  store i64 %r, ptr addrspace(1) %out
  ret void
}

; Operands that the input computes in 32 bits or fewer are folded like our own.
define dllexport spir_kernel void @modified_operands(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %k) #0 {
  %word = load i32, ptr addrspace(1) %in
  %magnitude = call i32 @llvm.genx.absi.i32(i32 %word)
  %rest = sub i32 15, %word
  %byte = trunc i32 %word to i8
  %half = sext i8 %byte to i16
  %unsigned = zext i8 %byte to i32
  %a = zext i32 %magnitude to i64
  %b = sext i32 %rest to i64
  %c = zext i16 %half to i64
  %d = zext i32 %unsigned to i64
  %first = sub i64 %a, %k
  %second = add i64 %b, -15
  %partial = add i64 %k, %d
  %fourth = add i64 %partial, 64
  %r0 = insertelement <4 x i64> poison, i64 %first, i32 0
  %r1 = insertelement <4 x i64> %r0, i64 %second, i32 1
  %r2 = insertelement <4 x i64> %r1, i64 %c, i32 2
  %r = insertelement <4 x i64> %r2, i64 %fourth, i32 3
  store <4 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The logic becomes a `bfn`, which is split for the repeated row and loses its table.
define dllexport spir_kernel void @logic_on_rows(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <16 x i64>, ptr addrspace(1) %in, align 32
  %y = load <16 x i64>, ptr addrspace(1) %out, align 32
  %rows = call <16 x i64> @llvm.genx.rdregioni.v16i64.v16i64.i16(<16 x i64> %x, i32 0, i32 4, i32 2, i16 0, i32 undef)
  %top = lshr <16 x i64> %x, <i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32>
  %both = and <16 x i64> %rows, %top
  %r = xor <16 x i64> %y, %both
  store <16 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The carries are found by subtracting upper halves, which lie too far apart for `add3`.
define dllexport spir_kernel void @sum_of_strided(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <16 x i64>, ptr addrspace(1) %in, align 32
  %y = load <8 x i64>, ptr addrspace(1) %out, align 32
  %even = call <8 x i64> @llvm.genx.rdregioni.v8i64.v16i64.i16(<16 x i64> %x, i32 0, i32 8, i32 2, i16 0, i32 undef)
  %one = insertelement <8 x i32> poison, i32 %n, i32 0
  %all = shufflevector <8 x i32> %one, <8 x i32> poison, <8 x i32> zeroinitializer
  %wide = sext <8 x i32> %all to <8 x i64>
  %partial = add <8 x i64> %y, %wide
  %r = add <8 x i64> %partial, %even
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The load is a gather, which spreads those halves twice as far.
define dllexport spir_kernel void @sum_of_gathered(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 2
  %y = load <8 x i64>, ptr addrspace(1) %out, align 32
  %words = load <8 x i32>, ptr addrspace(1) %in, align 32
  %factor = zext <8 x i32> %words to <8 x i64>
  %product = mul <8 x i64> %y, %factor
  %top = lshr <8 x i64> %x, <i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16, i64 16>
  %sum = add <8 x i64> %top, %product
  %r = mul <8 x i64> %sum, <i64 1099511627775, i64 1099511627775, i64 1099511627775, i64 1099511627775, i64 1099511627775, i64 1099511627775, i64 1099511627775, i64 1099511627775>
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The spread bit becomes a negation, which makes the unsigned high product a signed one.
define dllexport spir_kernel void @low_bit_as_factor(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <4 x i64>, ptr addrspace(1) %in, align 32
  %top = shl <4 x i64> %x, <i64 63, i64 63, i64 63, i64 63>
  %mask = ashr <4 x i64> %top, <i64 63, i64 63, i64 63, i64 63>
  %r = mul <4 x i64> %mask, %x
  store <4 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The same, by a compare.
define dllexport spir_kernel void @odd_as_factor(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <4 x i64>, ptr addrspace(1) %in, align 32
  %bit = and <4 x i64> %x, <i64 1, i64 1, i64 1, i64 1>
  %odd = icmp ne <4 x i64> %bit, zeroinitializer
  %mask = sext <4 x i1> %odd to <4 x i64>
  %r = mul <4 x i64> %mask, %x
  store <4 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The same, by a division.
define dllexport spir_kernel void @quotient_as_factor(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <4 x i64>, ptr addrspace(1) %in, align 32
  %bytes = load <4 x i8>, ptr addrspace(1) %out, align 32
  %words = sext <4 x i8> %bytes to <4 x i32>
  %negated = sdiv <4 x i32> %words, <i32 -1, i32 -1, i32 -1, i32 -1>
  %wide = zext <4 x i32> %negated to <4 x i64>
  %r = mul <4 x i64> %wide, %x
  store <4 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The saturation is folded into the add of the low words, which then does not wrap.
define dllexport spir_kernel void @wrapped_then_saturated(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <8 x i64>, ptr addrspace(1) %in, align 32
  %y = load <8 x i64>, ptr addrspace(1) %out, align 32
  %sum = add <8 x i64> %x, %y
  %low = trunc <8 x i64> %sum to <8 x i32>
  %r = call <8 x i16> @llvm.genx.sstrunc.sat.v8i16.v8i32(<8 x i32> %low)
  store <8 x i16> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The wider loads are taken for repeats of the first.
define dllexport spir_kernel void @three_widths(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %field = getelementptr i8, ptr addrspace(1) %in, i64 8
  %byte = load i8, ptr addrspace(1) %field, align 4
  %half = load i16, ptr addrspace(1) %field, align 4
  %word = load i32, ptr addrspace(1) %field, align 4
  %first = zext i8 %byte to i32
  %second = zext i16 %half to i32
  %partial = mul i32 %first, %second
  %r = add i32 %partial, %word
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}

; The branch folds away, and the fence round its phi gets a small negative constant.
define dllexport spir_kernel void @fenced_constant(ptr addrspace(1) %out) #0 {
entry:
  br i1 true, label %arm, label %join
arm:
  br label %join
join:
  %r = phi <8 x i16> [ zeroinitializer, %entry ], [ <i16 -2, i16 -2, i16 -2, i16 -2, i16 -2, i16 -2, i16 -2, i16 -2>, %arm ]
  store <8 x i16> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The extension moves into the select, which then has a scalar flag and is written.
define dllexport spir_kernel void @uniform_choice_extended(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %byte = load i8, ptr addrspace(1) %in, align 1
  %flag = trunc i8 %byte to i1
  %chosen = select i1 %flag, <4 x i16> <i16 1, i16 1, i16 1, i16 1>, <4 x i16> zeroinitializer
  %r = zext <4 x i16> %chosen to <4 x i64>
  store <4 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The driver inlines the call, and the low product becomes a negation, which the carry compares.
define dllexport spir_kernel void @inlined_factor(ptr addrspace(1) %out, i64 %k) #0 {
  %x = load i64, ptr addrspace(1) %out, align 8
  %r = call spir_func i64 @multiply_add(i64 %k, i64 -1, i64 %x)
  store i64 %r, ptr addrspace(1) %out, align 8
  ret void
}

define internal spir_func i64 @multiply_add(i64 %x, i64 %y, i64 %z) alwaysinline #0 {
  %product = mul i64 %x, %y
  %sum = add i64 %product, %z
  ret i64 %sum
}

; Each half is written with a stride of 8, which the instruction cannot hold.
define dllexport spir_kernel void @every_fourth_element(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
  %x = load <16 x i64>, ptr addrspace(1) %out, align 32
  %y = load <4 x i64>, ptr addrspace(1) %in, align 32
  %fixed = call <16 x i64> @llvm.genx.wrregioni.v16i64.v4i64.i16.i1(<16 x i64> %x, <4 x i64> %y, i32 0, i32 4, i32 4, i16 24, i32 undef, i1 true)
  %short = trunc i32 %n to i16
  %field = and i16 %short, 1
  %offset = shl i16 %field, 3
  %r = call <16 x i64> @llvm.genx.wrregioni.v16i64.v4i64.i16.i1(<16 x i64> %fixed, <4 x i64> %y, i32 4, i32 1, i32 0, i16 %offset, i32 undef, i1 true)
  store <16 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The flag's splat becomes a shuffle, which takes the first lane.
define dllexport spir_kernel void @choice_by_one_lane(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <16 x i64>, ptr addrspace(1) %in, align 32
  %y = load <16 x i64>, ptr addrspace(1) %out, align 32
  %less = icmp ult <16 x i64> %x, %y
  %flag = extractelement <16 x i1> %less, i32 1
  %r = select i1 %flag, <16 x i64> %x, <16 x i64> %y
  store <16 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The magnitude becomes a modifier, which logic cannot take.
define dllexport spir_kernel void @narrow_magnitude(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %bytes = load <8 x i8>, ptr addrspace(1) %in, align 1
  %magnitude = call <8 x i8> @llvm.abs.v8i8(<8 x i8> %bytes, i1 false)
  %wide = zext <8 x i8> %magnitude to <8 x i64>
  %r = and <8 x i64> %wide, <i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36, i64 36>
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The mask is applied to the byte, which then becomes an operand of `add3`.
define dllexport spir_kernel void @masked_byte_in_sum(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %k) #0 {
  %byte = load i8, ptr addrspace(1) %in, align 1
  %x = load i64, ptr addrspace(1) %out, align 8
  %wide = zext i8 %byte to i64
  %nibble = and i64 %wide, 15
  %partial = add i64 %x, %k
  %sum = sub i64 %partial, %nibble
  %r = trunc i64 %sum to i32
  store i32 %r, ptr addrspace(1) %out, align 8
  ret void
}

; The splat moves behind the compares, and becomes a shuffle of flags.
define dllexport spir_kernel void @splat_of_second_lane(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <4 x i64>, ptr addrspace(1) %in, align 32
  %half = ashr <4 x i64> %x, <i64 1, i64 1, i64 1, i64 1>
  %second = shufflevector <4 x i64> %half, <4 x i64> undef, <8 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>
  %most = call <8 x i64> @llvm.umax.v8i64(<8 x i64> <i64 4294967296, i64 4294967296, i64 4294967296, i64 4294967296, i64 4294967296, i64 4294967296, i64 4294967296, i64 4294967296>, <8 x i64> %second)
  %r = and <8 x i64> %most, <i64 65535, i64 65535, i64 65535, i64 65535, i64 65535, i64 65535, i64 65535, i64 65535>
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The halves are read from the register itself, after it has changed.
define dllexport spir_kernel void @register_overwritten(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <16 x i64>, ptr addrspace(1) %in, align 32
  call void @llvm.genx.vstore.v16i64.p0(<16 x i64> %x, ptr @register)
  %first = call <16 x i64> @llvm.genx.vload.v16i64.p0(ptr @register)
  %part = call <8 x i64> @llvm.genx.rdregioni.v8i64.v16i64.i16(<16 x i64> %first, i32 0, i32 8, i32 1, i16 48, i32 undef)
  %y = load <16 x i64>, ptr addrspace(1) %out, align 32
  call void @llvm.genx.vstore.v16i64.p0(<16 x i64> %y, ptr @register)
  %r = call <8 x i64> @llvm.umax.v8i64(<8 x i64> %part, <8 x i64> <i64 77, i64 77, i64 77, i64 77, i64 77, i64 77, i64 77, i64 77>)
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The old value leaves the loop beside the new one, and is copied after it has been overwritten.
define dllexport spir_kernel void @old_and_new_leave(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) #0 {
entry:
  %b = load i8, ptr addrspace(1) %in
  %none = icmp slt i8 %b, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 8, %entry ], [ %i.next, %loop ]
  %old = phi <8 x i64> [ <i64 -4294967296, i64 -4294967296, i64 -4294967296, i64 -4294967296, i64 -4294967296, i64 -4294967296, i64 -4294967296, i64 -4294967296>, %entry ], [ %new, %loop ]
  %t = and <8 x i64> %old, <i64 4294967295, i64 4294967295, i64 4294967295, i64 4294967295, i64 4294967295, i64 4294967295, i64 4294967295, i64 4294967295>
  %new = add <8 x i64> %old, <i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1>
  %i.next = add i32 %i, 1
  %again = icmp ult i32 %i.next, %n
  br i1 %again, label %loop, label %exit
exit:
  %before = phi <8 x i64> [ <i64 -2625907832339754461, i64 -2625907832339754461, i64 -2625907832339754461, i64 -2625907832339754461, i64 -2625907832339754461, i64 -2625907832339754461, i64 -2625907832339754461, i64 -2625907832339754461>, %entry ], [ %t, %loop ]
  %after = phi <8 x i64> [ <i64 -4294967296, i64 -4294967296, i64 -4294967296, i64 -4294967296, i64 -4294967296, i64 -4294967296, i64 -4294967296, i64 -4294967296>, %entry ], [ %new, %loop ]
  %q = getelementptr <8 x i64>, ptr addrspace(1) %out, i32 4
  store <8 x i64> %before, ptr addrspace(1) %q, align 32
  store <8 x i64> %after, ptr addrspace(1) %out, align 32
  ret void
}

; The select of the low words becomes a saturating add, which reads a large word as negative.
define dllexport spir_kernel void @constant_taken_saturating(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %words = load <8 x i32>, ptr addrspace(1) %in, align 32
  %x = zext <8 x i32> %words to <8 x i64>
  %r = call <8 x i64> @llvm.usub.sat.v8i64(<8 x i64> %x, <8 x i64> <i64 16777215, i64 16777215, i64 16777215, i64 16777215, i64 16777215, i64 16777215, i64 16777215, i64 16777215>)
  store <8 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

; The write is split into words, and the first half overwrites what is still to be read.
define dllexport spir_kernel void @register_moved_in_place(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <16 x i64>, ptr addrspace(1) %in, align 32
  call void @llvm.genx.vstore.v16i64.p0(<16 x i64> %x, ptr @register)
  %first = call <16 x i64> @llvm.genx.vload.v16i64.p0(ptr @register)
  %part = call <3 x i64> @llvm.genx.rdregioni.v3i64.v16i64.i16(<16 x i64> %first, i32 0, i32 3, i32 2, i16 88, i32 undef)
  %second = call <16 x i64> @llvm.genx.vload.v16i64.p0(ptr @register)
  %moved = call <16 x i64> @llvm.genx.wrregioni.v16i64.v3i64.i16.i1(<16 x i64> %second, <3 x i64> %part, i32 0, i32 3, i32 4, i16 56, i32 undef, i1 true)
  call void @llvm.genx.vstore.v16i64.p0(<16 x i64> %moved, ptr @register)
  store <3 x i64> %part, ptr addrspace(1) %out, align 1
  ret void
}

; The offsets fold to constants, and the rows are then given the type of the stores' words wrongly.
define dllexport spir_kernel void @computed_row_offsets(ptr addrspace(1) %out, ptr addrspace(1) %in) #0 {
  %x = load <12 x i64>, ptr addrspace(1) %in, align 32
  %offsets = mul <2 x i16> <i16 0, i16 6>, <i16 8, i16 8>
  %r = call <12 x i64> @llvm.genx.rdregioni.v12i64.v12i64.v2i16(<12 x i64> %x, i32 6, i32 6, i32 1, <2 x i16> %offsets, i32 6)
  store <12 x i64> %r, ptr addrspace(1) %out, align 32
  ret void
}

declare <8 x i64> @llvm.usub.sat.v8i64(<8 x i64>, <8 x i64>)
declare <3 x i64> @llvm.genx.rdregioni.v3i64.v16i64.i16(<16 x i64>, i32, i32, i32, i16, i32) readnone nounwind
declare <12 x i64> @llvm.genx.rdregioni.v12i64.v12i64.v2i16(<12 x i64>, i32, i32, i32, <2 x i16>, i32) readnone nounwind
declare <16 x i64> @llvm.genx.wrregioni.v16i64.v3i64.i16.i1(<16 x i64>, <3 x i64>, i32, i32, i32, i16, i32, i1) readnone nounwind
declare <8 x i64> @llvm.umax.v8i64(<8 x i64>, <8 x i64>)
declare void @llvm.genx.vstore.v16i64.p0(<16 x i64>, ptr)
declare <16 x i64> @llvm.genx.vload.v16i64.p0(ptr)
declare <8 x i8> @llvm.abs.v8i8(<8 x i8>, i1)
declare <16 x i64> @llvm.genx.wrregioni.v16i64.v4i64.i16.i1(<16 x i64>, <4 x i64>, i32, i32, i32, i16, i32, i1) readnone nounwind
declare <8 x i16> @llvm.genx.sstrunc.sat.v8i16.v8i32(<8 x i32>) readnone nounwind
declare <8 x i64> @llvm.genx.rdregioni.v8i64.v16i64.i16(<16 x i64>, i32, i32, i32, i16, i32) readnone nounwind
declare i32 @llvm.genx.absi.i32(i32) readnone nounwind
declare <16 x i64> @llvm.genx.rdregioni.v16i64.v16i64.i16(<16 x i64>, i32, i32, i32, i16, i32) readnone nounwind
declare <8 x i64> @llvm.abs.v8i64(<8 x i64>, i1)
declare i64 @llvm.fshr.i64(i64, i64, i64)

attributes #0 = { nounwind "VCFunction" }
attributes #1 = { "genx_volatile" }
