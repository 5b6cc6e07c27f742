; RUN: genx-opt -passes=genx-region-collapsing -S %s

@state = internal global <16 x i32> undef #0

; CHECK-LABEL: @across_store
; CHECK: [[COPY:%[0-9]+]] = {{.*}}smax{{.*}}(<8 x i32> %odd,
; CHECK: %before = {{.*}}(<16 x i32> %v,
; CHECK: %after = {{.*}}(<8 x i32> [[COPY]],
define <4 x i32> @across_store() {
  %v = call <16 x i32> @llvm.genx.vload.v16i32.p0v16i32(<16 x i32>* @state)
  %odd = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %v, i32 0, i32 8, i32 2, i16 4, i32 undef)
  %before = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %odd, i32 0, i32 4, i32 1, i16 0, i32 undef)
  call void @llvm.genx.vstore.v16i32.p0v16i32(<16 x i32> zeroinitializer, <16 x i32>* @state)
  %after = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %odd, i32 0, i32 4, i32 1, i16 16, i32 undef)
  %sum = add <4 x i32> %before, %after
  ret <4 x i32> %sum
}

; The read is the only copy of the register from before the call.
; CHECK-LABEL: @whole_copy
; CHECK: ret <16 x i32> %copy
define <16 x i32> @whole_copy() {
  %v = load volatile <16 x i32>, <16 x i32>* @state
  %copy = call <16 x i32> @llvm.genx.rdregioni.v16i32.v16i32.i16(<16 x i32> %v, i32 0, i32 16, i32 1, i16 0, i32 undef)
  call void @elsewhere()
  ret <16 x i32> %copy
}

; CHECK-LABEL: @predefined
; CHECK: %part = {{.*}}(<8 x i32> %arguments,
define <4 x i32> @predefined() {
  %register = call <16 x i32> @llvm.genx.read.predef.reg.v16i32.i32(i32 8, i32 undef)
  %arguments = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %register, i32 0, i32 8, i32 1, i16 0, i32 undef)
  %part = call <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32> %arguments, i32 0, i32 4, i32 1, i16 16, i32 undef)
  ret <4 x i32> %part
}

; The execution mask is one register, so no write that it masks may move past the goto.
; CHECK-LABEL: @execution_mask
; CHECK: %more = {{.*}} %mask)
; CHECK-NEXT: simdcf.goto
define <16 x i32> @execution_mask(<16 x i32> %v, <4 x i32> %x, <32 x i1> %em, <4 x i1> %taken) {
  %mask = shufflevector <32 x i1> %em, <32 x i1> undef, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %half = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %v, i32 0, i32 8, i32 1, i16 0, i32 undef)
  %more = call <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.v4i1(<8 x i32> %half, <4 x i32> %x, i32 0, i32 4, i32 1, i16 0, i32 undef, <4 x i1> %mask)
  %goto = call { <32 x i1>, <4 x i1>, i1 } @llvm.genx.simdcf.goto.v32i1.v4i1(<32 x i1> %em, <4 x i1> zeroinitializer, <4 x i1> %taken)
  %w = call <16 x i32> @llvm.genx.wrregioni.v16i32.v8i32.i16.i1(<16 x i32> %v, <8 x i32> %more, i32 0, i32 8, i32 1, i16 0, i32 undef, i1 true)
  ret <16 x i32> %w
}

attributes #0 = { "genx_volatile" }

declare void @elsewhere()
declare <16 x i32> @llvm.genx.vload.v16i32.p0v16i32(<16 x i32>*)
declare void @llvm.genx.vstore.v16i32.p0v16i32(<16 x i32>, <16 x i32>*)
declare <16 x i32> @llvm.genx.read.predef.reg.v16i32.i32(i32, i32)
declare { <32 x i1>, <4 x i1>, i1 } @llvm.genx.simdcf.goto.v32i1.v4i1(<32 x i1>, <4 x i1>, <4 x i1>)
declare <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)
declare <4 x i32> @llvm.genx.rdregioni.v4i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
declare <16 x i32> @llvm.genx.rdregioni.v16i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)
declare <8 x i32> @llvm.genx.wrregioni.v8i32.v4i32.i16.v4i1(<8 x i32>, <4 x i32>, i32, i32, i32, i16, i32, <4 x i1>)
declare <16 x i32> @llvm.genx.wrregioni.v16i32.v8i32.i16.i1(<16 x i32>, <8 x i32>, i32, i32, i32, i16, i32, i1)
