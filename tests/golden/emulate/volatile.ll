; A vload names a register, so its halves are copied before the next vstore, even one that the add leaves alone.
; RUN: genx-opt -passes=genx-emulate -mcpu=XeLP -S %s

; CHECK: %old = call
; CHECK-COUNT-2: wrregion
; CHECK-NEXT: bitcast
; CHECK-NEXT: call void @llvm.genx.vstore
; CHECK-NOT: %old
@state = internal global <2 x i64> zeroinitializer #0

define <2 x i64> @swap(<2 x i64> %new) {
  %old = call <2 x i64> @llvm.genx.vload.v2i64.p0v2i64(<2 x i64>* @state)
  %raised = add <2 x i64> %old, <i64 4294967296, i64 4294967296>
  call void @llvm.genx.vstore.v2i64.p0v2i64(<2 x i64> %new, <2 x i64>* @state)
  %result = xor <2 x i64> %raised, %new
  ret <2 x i64> %result
}

declare <2 x i64> @llvm.genx.vload.v2i64.p0v2i64(<2 x i64>*)
declare void @llvm.genx.vstore.v2i64.p0v2i64(<2 x i64>, <2 x i64>*)
attributes #0 = { "genx_volatile" }
