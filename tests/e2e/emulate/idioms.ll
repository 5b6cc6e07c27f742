target triple = "spir64-unknown-unknown"

@register = internal global <2 x i64> zeroinitializer #0

; Sums of 2, 4 and 8 bits, then of the bytes.
define spir_kernel void @bit_count(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  %a = lshr <2 x i64> %x, <i64 1, i64 1>
  %b = and <2 x i64> %a, <i64 6148914691236517205, i64 6148914691236517205>
  %pairs = sub <2 x i64> %x, %b
  %c = and <2 x i64> %pairs, <i64 3689348814741910323, i64 3689348814741910323>
  %d = lshr <2 x i64> %pairs, <i64 2, i64 2>
  %e = and <2 x i64> %d, <i64 3689348814741910323, i64 3689348814741910323>
  %nibbles = add <2 x i64> %e, %c
  %f = lshr <2 x i64> %nibbles, <i64 4, i64 4>
  %g = add <2 x i64> %f, %nibbles
  %bytes = and <2 x i64> %g, <i64 1085102592571150095, i64 1085102592571150095>
  %sums = mul <2 x i64> %bytes, <i64 72340172838076673, i64 72340172838076673>
  %r = lshr <2 x i64> %sums, <i64 56, i64 56>
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

; A rotation that is defined for a count of 0.
define spir_kernel void @rotation(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  %second = getelementptr <2 x i64>, ptr addrspace(1) %in, i64 1
  %y = load <2 x i64>, ptr addrspace(1) %second
  %n = and <2 x i64> %y, <i64 63, i64 63>
  %minus = sub <2 x i64> zeroinitializer, %y
  %rest = and <2 x i64> %minus, <i64 63, i64 63>
  %up = shl <2 x i64> %x, %n
  %down = lshr <2 x i64> %x, %rest
  %r = or <2 x i64> %up, %down
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

; A funnel shift to the left in two steps.
define spir_kernel void @funnel(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  %second = getelementptr <2 x i64>, ptr addrspace(1) %in, i64 1
  %y = load <2 x i64>, ptr addrspace(1) %second
  %n = and <2 x i64> %y, <i64 63, i64 63>
  %rest = xor <2 x i64> %n, <i64 63, i64 63>
  %up = shl <2 x i64> %x, %n
  %halved = lshr <2 x i64> %y, <i64 1, i64 1>
  %down = lshr <2 x i64> %halved, %rest
  %r = or <2 x i64> %down, %up
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

; A clamp whose first test LLVM has moved to before the shift.
define spir_kernel void @clamp(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  %scaled = ashr <2 x i64> %x, <i64 30, i64 30>
  %over = icmp sgt <2 x i64> %x, <i64 2305843009213693951, i64 2305843009213693951>
  %capped = select <2 x i1> %over, <2 x i64> <i64 2147483647, i64 2147483647>, <2 x i64> %scaled
  %within = icmp sgt <2 x i64> %capped, <i64 -2147483648, i64 -2147483648>
  %r = select <2 x i1> %within, <2 x i64> %capped, <2 x i64> <i64 -2147483648, i64 -2147483648>
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

; Limits that the high word cannot decide.
define spir_kernel void @small_clamp(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  %under = icmp slt <2 x i64> %x, <i64 -5, i64 -5>
  %floored = select <2 x i1> %under, <2 x i64> <i64 -5, i64 -5>, <2 x i64> %x
  %within = icmp slt <2 x i64> %floored, <i64 1000, i64 1000>
  %r = select <2 x i1> %within, <2 x i64> %floored, <2 x i64> <i64 1000, i64 1000>
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

; The first test is two away from its limit.
define spir_kernel void @not_a_clamp(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  %under = icmp slt <2 x i64> %x, <i64 2, i64 2>
  %floored = select <2 x i1> %under, <2 x i64> <i64 0, i64 0>, <2 x i64> %x
  %within = icmp slt <2 x i64> %floored, <i64 1000, i64 1000>
  %r = select <2 x i1> %within, <2 x i64> %floored, <2 x i64> <i64 1000, i64 1000>
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

; A remainder from its quotient.
define spir_kernel void @remainder(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  %quotient = sdiv <2 x i64> %x, <i64 -1000, i64 -1000>
  %whole = mul <2 x i64> %quotient, <i64 -1000, i64 -1000>
  %r = sub <2 x i64> %x, %whole
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

; The carry out of an add whose second term is short.
define spir_kernel void @carry_out(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  %second = getelementptr <2 x i64>, ptr addrspace(1) %in, i64 1
  %y = load <2 x i64>, ptr addrspace(1) %second
  %short = lshr <2 x i64> %y, <i64 1, i64 1>
  %sum = add <2 x i64> %x, %short
  %carried = icmp ult <2 x i64> %sum, %x
  %r = zext <2 x i1> %carried to <2 x i64>
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

; The half must be rounded before it is converted back.
define spir_kernel void @through_half(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  %half = sitofp <2 x i64> %x to <2 x half>
  %r = call <2 x i64> @llvm.fptosi.sat.v2i64.v2f16(<2 x half> %half)
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

; The factor is known to be all ones only once its bits are folded.
define spir_kernel void @late_constant(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  %ones = sext <2 x i1> <i1 true, i1 true> to <2 x i32>
  %factor = zext <2 x i32> %ones to <2 x i64>
  %r = mul <2 x i64> %x, %factor
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

; The xor gives back the comparison itself, which is replaced too.
define spir_kernel void @flag_of_a_register(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <2 x i64>, ptr addrspace(1) %in
  call void @llvm.genx.vstore.v2i64.p0(<2 x i64> %x, ptr @register)
  %held = call <2 x i64> @llvm.genx.vload.v2i64.p0(ptr @register)
  %set = icmp ugt <2 x i64> %held, <i64 5, i64 5>
  %same = xor <2 x i1> %set, zeroinitializer
  %swapped = shufflevector <2 x i1> %same, <2 x i1> undef, <2 x i32> <i32 1, i32 0>
  %r = sext <2 x i1> %swapped to <2 x i64>
  store <2 x i64> %r, ptr addrspace(1) %out
  ret void
}

declare <2 x i64> @llvm.fptosi.sat.v2i64.v2f16(<2 x half>)
declare <2 x i64> @llvm.genx.vload.v2i64.p0(ptr)
declare void @llvm.genx.vstore.v2i64.p0(<2 x i64>, ptr)
attributes #0 = { "genx_volatile" }
