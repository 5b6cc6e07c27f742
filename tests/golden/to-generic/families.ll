; One intrinsic of each family becomes plain IR.
; RUN: genx-opt -passes=genx-to-generic -S %s

; CHECK-LABEL: @sum(
; CHECK: @genx.host.group.id(i32 0)
; CHECK: @genx.host.surface.address(i32 %surface)
; CHECK: %all = load <8 x i32>
; CHECK: %odd = shufflevector <8 x i32> %all, <8 x i32> undef, <4 x i32> <i32 1, i32 3, i32 5, i32 7>
; CHECK: icmp ult <4 x i32>
; CHECK: store <4 x i32>
; CHECK-NOT: call {{.*}}@llvm.genx
define dllexport spir_kernel void @sum(i32 %surface, i64 %out) {
  %group = call i32 @llvm.genx.group.id.x()
  %all = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %surface, i32 %group)
  %odd = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %all, i32 0, i32 4, i32 2, i16 4, i32 undef)
  %both = call { <4 x i32>, <4 x i32> } @llvm.genx.addc.v4i32.v4i32(<4 x i32> %odd, <4 x i32> %odd)
  %carry = extractvalue { <4 x i32>, <4 x i32> } %both, 0
  call void @llvm.genx.svm.block.st.i64.v4i32(i64 %out, <4 x i32> %carry)
  ret void
}

declare i32 @llvm.genx.group.id.x()
declare <8 x i32> @llvm.genx.oword.ld.v8i32(i32, i32, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare { <4 x i32>, <4 x i32> } @llvm.genx.addc.v4i32.v4i32(<4 x i32>, <4 x i32>)
declare void @llvm.genx.svm.block.st.i64.v4i32(i64, <4 x i32>)
