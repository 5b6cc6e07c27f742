define dllexport spir_kernel void @sum(i32 %surface, i64 %out) {
  %1 = call i64 @genx.host.group.id(i32 0)
  %group = trunc i64 %1 to i32
  %2 = zext i32 %group to i64
  %3 = mul i64 %2, 16
  %4 = call i64 @genx.host.surface.address(i32 %surface)
  %5 = add i64 %4, %3
  %6 = inttoptr i64 %5 to <8 x i32> addrspace(1)*
  %all = load <8 x i32>, <8 x i32> addrspace(1)* %6, align 16
  %odd = shufflevector <8 x i32> %all, <8 x i32> undef, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
  %7 = add <4 x i32> %odd, %odd
  %8 = icmp ult <4 x i32> %7, %odd
  %9 = zext <4 x i1> %8 to <4 x i32>
  %10 = inttoptr i64 %out to <4 x i32> addrspace(1)*
  store <4 x i32> %9, <4 x i32> addrspace(1)* %10, align 16
  ret void
}

declare i32 @llvm.genx.group.id.x()

declare <8 x i32> @llvm.genx.oword.ld.v8i32(i32, i32, i32)

declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)

declare { <4 x i32>, <4 x i32> } @llvm.genx.addc.v4i32.v4i32(<4 x i32>, <4 x i32>)

declare void @llvm.genx.svm.block.st.i64.v4i32(i64, <4 x i32>)

declare i64 @genx.host.group.id(i32)

declare i64 @genx.host.surface.address(i32)
