; A running hash of eight columns of 64-bit keys. Row i of `out` gets the hash of rows 0 to i of `in`.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

define dllexport spir_kernel void @hash(<8 x i64> addrspace(1)* noalias "VCArgumentIOKind"="0" %out,
                                        <8 x i64> addrspace(1)* noalias "VCArgumentIOKind"="0" %in,
                                        i32 "VCArgumentIOKind"="0" %rows) #0 {
entry:
  %empty = icmp eq i32 %rows, 0
  br i1 %empty, label %done, label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %state = phi <8 x i64> [ zeroinitializer, %entry ], [ %hash, %loop ]
  %row = zext i32 %i to i64
  %from = getelementptr inbounds <8 x i64>, <8 x i64> addrspace(1)* %in, i64 %row
  %key = load <8 x i64>, <8 x i64> addrspace(1)* %from, align 64
  %sum = add <8 x i64> %state, %key
  %high = lshr <8 x i64> %sum, <i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32, i64 32>
  %mixed = xor <8 x i64> %sum, %high
  %product = mul <8 x i64> %mixed, <i64 2654435761, i64 2654435761, i64 2654435761, i64 2654435761, i64 2654435761, i64 2654435761, i64 2654435761, i64 2654435761>
  %left = shl <8 x i64> %product, <i64 27, i64 27, i64 27, i64 27, i64 27, i64 27, i64 27, i64 27>
  %right = lshr <8 x i64> %product, <i64 37, i64 37, i64 37, i64 37, i64 37, i64 37, i64 37, i64 37>
  %hash = or <8 x i64> %left, %right
  %to = getelementptr inbounds <8 x i64>, <8 x i64> addrspace(1)* %out, i64 %row
  store <8 x i64> %hash, <8 x i64> addrspace(1)* %to, align 64
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %rows
  br i1 %more, label %loop, label %done

done:
  ret void
}

attributes #0 = { nounwind "VCFunction" "VCSLMSize"="0" }
