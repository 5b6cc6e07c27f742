; Loops of many shapes. Each kernel is defined for small %n, and runs on buffers that straddle a 4 GiB boundary.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

; A 64-bit counter that runs to a 32-bit limit.
define dllexport spir_kernel void @wide_counter(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %limit = zext i32 %n to i64
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %i
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %x.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %i
  store <16 x i32> %x, <16 x i32> addrspace(1)* %x.to, align 64
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %limit
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; No guard, a negative start and a signed limit.
define dllexport spir_kernel void @signed_counter(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %limit = sub i32 %n, 4
  br label %loop
loop:
  %i = phi i32 [ -2, %entry ], [ %next, %loop ]
  %k = add nsw i32 %i, 2
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i32 %k
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %twice = shl nsw i32 %k, 1
  %x.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i32 %twice
  store <16 x i32> %x, <16 x i32> addrspace(1)* %x.to, align 64
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %limit
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Only the exit test keeps the counter from wrapping.
define dllexport spir_kernel void @no_flags(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %from = zext i32 %next to i64
  %to = zext i32 %i to i64
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %from
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %x.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %to
  store <16 x i32> %x, <16 x i32> addrspace(1)* %x.to, align 64
  %stop = icmp ule i32 %n, %next
  br i1 %stop, label %exit, label %loop
exit:
  ret void
}

; Adding -1 to an unsigned index wraps on every trip.
define dllexport spir_kernel void @backwards(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %k = sub i32 %n, %i
  %from = zext i32 %k to i64
  %to = zext i32 %i to i64
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %from
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %x.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %to
  store <16 x i32> %x, <16 x i32> addrspace(1)* %x.to, align 64
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; A negative step beside a positive one.
define dllexport spir_kernel void @signed_backwards(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %k = sub i32 %n, %i
  %wide = zext i32 %i to i64
  %down = sub i64 12, %wide
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i32 %k
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %y.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %wide
  %y = load <16 x i32>, <16 x i32> addrspace(1)* %y.at, align 64
  %sum = add <16 x i32> %x, %y
  %sum.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %down
  store <16 x i32> %sum, <16 x i32> addrspace(1)* %sum.to, align 64
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The index passes 2^32 in steps of a power of two, and is used only afterwards.
define dllexport spir_kernel void @wraps_evenly(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %k = phi i32 [ -9, %entry ], [ %k.next, %latch ]
  %to = zext i32 %i to i64
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %to
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %inside = icmp ult i32 %k, 100
  br i1 %inside, label %write, label %latch
write:
  %wide = zext i32 %k to i64
  %x.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %wide
  store <16 x i32> %x, <16 x i32> addrspace(1)* %x.to, align 64
  br label %latch
latch:
  %k.next = add i32 %k, 4
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The same in steps of three.
define dllexport spir_kernel void @wraps_unevenly(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %k = phi i32 [ -7, %entry ], [ %k.next, %latch ]
  %to = zext i32 %i to i64
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %to
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %inside = icmp ult i32 %k, 100
  br i1 %inside, label %write, label %latch
write:
  %wide = zext i32 %k to i64
  %x.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %wide
  store <16 x i32> %x, <16 x i32> addrspace(1)* %x.to, align 64
  br label %latch
latch:
  %k.next = add i32 %k, 3
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The index passes 2^31, where its sign extension jumps.
define dllexport spir_kernel void @wraps_signed(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %to = zext i32 %i to i64
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %to
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %k = add i32 %i, 2147483646
  %negative = icmp slt i32 %k, 0
  br i1 %negative, label %write, label %latch
write:
  %wide = sext i32 %k to i64
  %index = add i64 %wide, 2147483648
  %x.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %index
  store <16 x i32> %x, <16 x i32> addrspace(1)* %x.to, align 64
  br label %latch
latch:
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; A stride and a start that are known only at run time.
define dllexport spir_kernel void @run_time_stride(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %stride = add i32 %n, -3
  %start = shl i32 %n, 2
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %product = mul i32 %i, %stride
  %k = add i32 %product, %start
  %from = zext i32 %k to i64
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %from
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %exact = mul nuw i32 %i, %n
  %to = zext i32 %exact to i64
  %x.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %to
  store <16 x i32> %x, <16 x i32> addrspace(1)* %x.to, align 64
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; A transposition.
define dllexport spir_kernel void @nested(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %rows
rows:
  %row = phi i32 [ 0, %entry ], [ %row.next, %row.end ]
  %row.start = mul nsw i32 %row, %n
  br label %loop
loop:
  %i = phi i32 [ 0, %rows ], [ %next, %loop ]
  %from = add nsw i32 %row.start, %i
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i32 %from
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %column.start = mul nsw i32 %i, %n
  %to = add nsw i32 %column.start, %row
  %x.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i32 %to
  store <16 x i32> %x, <16 x i32> addrspace(1)* %x.to, align 64
  %next = add nuw nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %row.end
row.end:
  %row.next = add nuw nsw i32 %row, 1
  %more = icmp ne i32 %row.next, %n
  br i1 %more, label %rows, label %exit
exit:
  ret void
}

; The source walks its own pointers.
define dllexport spir_kernel void @pointers(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = phi <16 x i32> addrspace(1)* [ %in, %entry ], [ %from.next, %loop ]
  %to = phi <16 x i32> addrspace(1)* [ %out, %entry ], [ %to.next, %loop ]
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %from, align 64
  store <16 x i32> %x, <16 x i32> addrspace(1)* %to, align 64
  %from.next = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %from, i64 3
  %to.next = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %to, i64 1
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Scalar accesses, and a counter that is also data.
define dllexport spir_kernel void @scalars(i32 addrspace(1)* noalias %out, i32 addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext i32 %i to i64
  %far = mul i64 %wide, 37
  %x.at = getelementptr i32, i32 addrspace(1)* %in, i64 %far
  %x = load i32, i32 addrspace(1)* %x.at, align 4
  %sum = add i32 %x, %i
  %sum.to = getelementptr i32, i32 addrspace(1)* %out, i64 %far
  store i32 %sum, i32 addrspace(1)* %sum.to, align 4
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; The step is a power of two, but the address need not land on zero.
define dllexport spir_kernel void @unaligned(i32 addrspace(1)* noalias %out, i32 addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext i32 %i to i64
  %row = shl i64 %wide, 6
  %k = or i64 %row, 4
  %from = getelementptr i32, i32 addrspace(1)* %in, i64 %k
  %from.vector = bitcast i32 addrspace(1)* %from to <16 x i32> addrspace(1)*
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %from.vector, align 4
  %to = getelementptr i32, i32 addrspace(1)* %out, i64 %k
  %to.vector = bitcast i32 addrspace(1)* %to to <16 x i32> addrspace(1)*
  store <16 x i32> %x, <16 x i32> addrspace(1)* %to.vector, align 16
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Each access is two messages.
define dllexport spir_kernel void @wide_vectors(<32 x i64> addrspace(1)* noalias %out, <32 x i64> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext i32 %i to i64
  %x.at = getelementptr <32 x i64>, <32 x i64> addrspace(1)* %in, i64 %wide
  %x = load <32 x i64>, <32 x i64> addrspace(1)* %x.at, align 256
  %y.at = getelementptr <32 x i64>, <32 x i64> addrspace(1)* %in, i64 0
  %y = load <32 x i64>, <32 x i64> addrspace(1)* %y.at, align 256
  %mixed = xor <32 x i64> %x, %y
  %mixed.to = getelementptr <32 x i64>, <32 x i64> addrspace(1)* %out, i64 %wide
  store <32 x i64> %mixed, <32 x i64> addrspace(1)* %mixed.to, align 256
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Adjacent accesses, out of order.
define dllexport spir_kernel void @narrow_vectors(<8 x float> addrspace(1)* noalias %out, <8 x float> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %k = shl i32 %i, 2
  %k0 = add i32 %k, 4
  %w0 = zext i32 %k0 to i64
  %k1 = add i32 %k, 5
  %w1 = zext i32 %k1 to i64
  %k2 = add i32 %k, 6
  %w2 = zext i32 %k2 to i64
  %k3 = add i32 %k, 7
  %w3 = zext i32 %k3 to i64
  %x2.at = getelementptr <8 x float>, <8 x float> addrspace(1)* %in, i64 %w2
  %x2 = load <8 x float>, <8 x float> addrspace(1)* %x2.at, align 32
  %x0.at = getelementptr <8 x float>, <8 x float> addrspace(1)* %in, i64 %w0
  %x0 = load <8 x float>, <8 x float> addrspace(1)* %x0.at, align 32
  %x3.at = getelementptr <8 x float>, <8 x float> addrspace(1)* %in, i64 %w3
  %x3 = load <8 x float>, <8 x float> addrspace(1)* %x3.at, align 32
  %x1.at = getelementptr <8 x float>, <8 x float> addrspace(1)* %in, i64 %w1
  %x1 = load <8 x float>, <8 x float> addrspace(1)* %x1.at, align 32
  %x1.to = getelementptr <8 x float>, <8 x float> addrspace(1)* %out, i64 %w2
  store <8 x float> %x1, <8 x float> addrspace(1)* %x1.to, align 32
  %x3.to = getelementptr <8 x float>, <8 x float> addrspace(1)* %out, i64 %w0
  store <8 x float> %x3, <8 x float> addrspace(1)* %x3.to, align 32
  %x0.to = getelementptr <8 x float>, <8 x float> addrspace(1)* %out, i64 %w3
  store <8 x float> %x0, <8 x float> addrspace(1)* %x0.to, align 32
  %x2.to = getelementptr <8 x float>, <8 x float> addrspace(1)* %out, i64 %w1
  store <8 x float> %x2, <8 x float> addrspace(1)* %x2.to, align 32
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Each store is read back before the next, so nothing may move.
define dllexport spir_kernel void @in_place(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext i32 %i to i64
  %after = add i64 %wide, 1
  %x.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %wide
  %x = load <16 x i32>, <16 x i32> addrspace(1)* %x.at, align 64
  %first = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %wide
  %second = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %after
  %old = load <16 x i32>, <16 x i32> addrspace(1)* %first, align 64
  store <16 x i32> %x, <16 x i32> addrspace(1)* %second, align 64
  %new = load <16 x i32>, <16 x i32> addrspace(1)* %second, align 64
  %sum = add <16 x i32> %old, %new
  store <16 x i32> %sum, <16 x i32> addrspace(1)* %first, align 64
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; More streams than one bundle holds.
define dllexport spir_kernel void @many_streams(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide = zext i32 %i to i64
  %k0 = mul i64 %wide, 2
  %x0.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k0
  %x0 = load <16 x i32>, <16 x i32> addrspace(1)* %x0.at, align 64
  %k1 = mul i64 %wide, 3
  %x1.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k1
  %x1 = load <16 x i32>, <16 x i32> addrspace(1)* %x1.at, align 64
  %s1 = add <16 x i32> %x1, %x0
  %k2 = mul i64 %wide, 4
  %x2.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k2
  %x2 = load <16 x i32>, <16 x i32> addrspace(1)* %x2.at, align 64
  %s2 = add <16 x i32> %x2, %s1
  %k3 = mul i64 %wide, 5
  %x3.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k3
  %x3 = load <16 x i32>, <16 x i32> addrspace(1)* %x3.at, align 64
  %s3 = add <16 x i32> %x3, %s2
  %k4 = mul i64 %wide, 6
  %x4.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k4
  %x4 = load <16 x i32>, <16 x i32> addrspace(1)* %x4.at, align 64
  %s4 = add <16 x i32> %x4, %s3
  %k5 = mul i64 %wide, 7
  %x5.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k5
  %x5 = load <16 x i32>, <16 x i32> addrspace(1)* %x5.at, align 64
  %s5 = add <16 x i32> %x5, %s4
  %k6 = mul i64 %wide, 8
  %x6.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k6
  %x6 = load <16 x i32>, <16 x i32> addrspace(1)* %x6.at, align 64
  %s6 = add <16 x i32> %x6, %s5
  %k7 = mul i64 %wide, 9
  %x7.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k7
  %x7 = load <16 x i32>, <16 x i32> addrspace(1)* %x7.at, align 64
  %s7 = add <16 x i32> %x7, %s6
  %k8 = mul i64 %wide, 10
  %x8.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k8
  %x8 = load <16 x i32>, <16 x i32> addrspace(1)* %x8.at, align 64
  %s8 = add <16 x i32> %x8, %s7
  %k9 = mul i64 %wide, 11
  %x9.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k9
  %x9 = load <16 x i32>, <16 x i32> addrspace(1)* %x9.at, align 64
  %s9 = add <16 x i32> %x9, %s8
  %s9.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %wide
  store <16 x i32> %s9, <16 x i32> addrspace(1)* %s9.to, align 64
  %next = add nuw i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; Nearby accesses on both sides of the first.
define dllexport spir_kernel void @no_loop(<16 x i32> addrspace(1)* noalias %out, <16 x i32> addrspace(1)* noalias %in, i32 %n) #0 {
entry:
  %wide = zext i32 %n to i64
  %k0 = add i64 %wide, 6
  %x0.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k0
  %x0 = load <16 x i32>, <16 x i32> addrspace(1)* %x0.at, align 64
  %k1 = add i64 %wide, 0
  %x1.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k1
  %x1 = load <16 x i32>, <16 x i32> addrspace(1)* %x1.at, align 64
  %s1 = add <16 x i32> %x1, %x0
  %k2 = add i64 %wide, 2
  %x2.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k2
  %x2 = load <16 x i32>, <16 x i32> addrspace(1)* %x2.at, align 64
  %s2 = add <16 x i32> %x2, %s1
  %k3 = add i64 %wide, 20
  %x3.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k3
  %x3 = load <16 x i32>, <16 x i32> addrspace(1)* %x3.at, align 64
  %s3 = add <16 x i32> %x3, %s2
  %k4 = add i64 %wide, 11
  %x4.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k4
  %x4 = load <16 x i32>, <16 x i32> addrspace(1)* %x4.at, align 64
  %s4 = add <16 x i32> %x4, %s3
  %k5 = add i64 %wide, 2
  %x5.at = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %in, i64 %k5
  %x5 = load <16 x i32>, <16 x i32> addrspace(1)* %x5.at, align 64
  %s5 = add <16 x i32> %x5, %s4
  %s5.to = getelementptr <16 x i32>, <16 x i32> addrspace(1)* %out, i64 %wide
  store <16 x i32> %s5, <16 x i32> addrspace(1)* %s5.to, align 64
  ret void
}

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }
