; RUN: genx-opt -passes=genx-addressing -mcpu=XeLP -S %s

; Both addresses are aligned to their step, so a carry shows as a zero.
; CHECK-LABEL: @copy(
; CHECK: %trips.left = phi i32
; CHECK: %addresses = phi <4 x i32>
; CHECK-NOT: getelementptr
; CHECK: icmp eq <2 x i32>
; CHECK: add i32 %trips.left, -1
define void @copy(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext i32 %i to i64
  %from = getelementptr <16 x i32>, ptr addrspace(1) %in, i64 %wide
  %to = getelementptr <16 x i32>, ptr addrspace(1) %out, i64 %wide
  %x = load <16 x i32>, ptr addrspace(1) %from, align 64
  store <16 x i32> %x, ptr addrspace(1) %to, align 64
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; 3 * i may wrap, and the address then falls by 64 << 32.
; CHECK-LABEL: @every_third(
; CHECK: %indices = phi <2 x i32>
; CHECK: add <2 x i32> {{.*}}, <i32 192, i32 192>
; CHECK: add <2 x i32> {{.*}}, <i32 -64, i32 -64>
define void @every_third(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %index = mul i32 %i, 3
  %wide = zext i32 %index to i64
  %to = getelementptr <16 x i32>, ptr addrspace(1) %out, i64 %wide
  store <16 x i32> zeroinitializer, ptr addrspace(1) %to, align 64
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; A limit that may need 64 bits keeps its counter.
; CHECK-LABEL: @block_messages(
; CHECK: %addresses = phi
; CHECK: icmp ult i64 %next, %n
define void @block_messages(i64 %out, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %offset = shl i64 %i, 5
  %to = add i64 %out, %offset
  call void @llvm.genx.svm.block.st.i64.v8i32(i64 %to, <8 x i32> zeroinitializer)
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
declare void @llvm.genx.svm.block.st.i64.v8i32(i64, <8 x i32>)
