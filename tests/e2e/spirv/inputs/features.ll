; Inline assembly, alias scopes and vectors of one lane, as SYCL ESIMD kernels have them.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

define internal spir_func <1 x i64> @scaled(<1 x i64> %x) #1 {
  %y = mul <1 x i64> %x, <i64 6364136223846793005>
  ret <1 x i64> %y
}

define dllexport spir_kernel void @features(<8 x i64> addrspace(1)* "VCArgumentIOKind"="0" %out, <8 x i64> addrspace(1)* "VCArgumentIOKind"="0" %in, i32 "VCArgumentIOKind"="0" %count) #0 {
  %data = load <8 x i64>, <8 x i64> addrspace(1)* %in, align 64, !alias.scope !3, !noalias !4
  call void asm sideeffect "fence_sw", ""()
  %third = call <1 x i64> @llvm.genx.rdregioni.v1i64.v8i64.i16(<8 x i64> %data, i32 0, i32 1, i32 0, i16 16, i32 undef)
  %seed = call spir_func <1 x i64> @scaled(<1 x i64> %third)
  %seeds = shufflevector <1 x i64> %seed, <1 x i64> undef, <8 x i32> zeroinitializer
  %sum = add <8 x i64> %data, %seeds
  %result = call <8 x i64> @llvm.genx.wrregioni.v8i64.v1i64.i16.i1(<8 x i64> %sum, <1 x i64> %third, i32 0, i32 1, i32 0, i16 8, i32 undef, i1 true)
  store <8 x i64> %result, <8 x i64> addrspace(1)* %out, align 64, !alias.scope !4, !noalias !3
  ret void
}

declare <1 x i64> @llvm.genx.rdregioni.v1i64.v8i64.i16(<8 x i64>, i32, i32, i32, i16, i32)
declare <8 x i64> @llvm.genx.wrregioni.v8i64.v1i64.i16.i1(<8 x i64>, <1 x i64>, i32, i32, i32, i16, i32, i1)

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }
attributes #1 = { nounwind "VCFunction" }

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = !{!1}
!4 = !{!2}
