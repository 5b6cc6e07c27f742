; A kernel as the CM compiler describes it: by !genx.kernels, with its surfaces as indices.
target datalayout = "e-p:64:64-i64:64-n8:16:32:64"
target triple = "genx64-unknown-unknown"

@registers = internal global <8 x i32> zeroinitializer, align 32 #1

define dllexport void @copy(i32 %from, i32 %to, i64 %address, i32 %image, i32 %offset) #0 {
  %data = call <8 x i32> @llvm.genx.oword.ld.v8i32(i32 0, i32 %from, i32 %offset)
  call void @llvm.genx.vstore.v8i32.p0v8i32(<8 x i32> %data, <8 x i32>* @registers)
  %kept = call <8 x i32> @llvm.genx.vload.v8i32.p0v8i32(<8 x i32>* @registers)
  call void @llvm.genx.oword.st.v8i32(i32 %to, i32 %offset, <8 x i32> %kept)
  call void @llvm.genx.svm.block.st.i64.v8i32(i64 %address, <8 x i32> %kept)
  call void @llvm.genx.media.st.v8i32(i32 0, i32 %image, i32 0, i32 32, i32 0, i32 0, <8 x i32> %kept)
  ret void
}

declare <8 x i32> @llvm.genx.oword.ld.v8i32(i32, i32, i32)
declare void @llvm.genx.oword.st.v8i32(i32, i32, <8 x i32>)
declare void @llvm.genx.svm.block.st.i64.v8i32(i64, <8 x i32>)
declare void @llvm.genx.media.st.v8i32(i32, i32, i32, i32, i32, i32, <8 x i32>)
declare void @llvm.genx.vstore.v8i32.p0v8i32(<8 x i32>, <8 x i32>*)
declare <8 x i32> @llvm.genx.vload.v8i32.p0v8i32(<8 x i32>*)

attributes #0 = { "CMGenxMain" "CMFloatControl"="1232" "oclrt"="1" }
attributes #1 = { "genx_volatile" "genx_byte_offset"="0" }

!genx.kernels = !{!0}
!spirv.Generator = !{!4}
!0 = !{void (i32, i32, i64, i32, i32)* @copy, !"copy_rows", !1, i32 1024, i32 0, !2, !3, i32 0}
!1 = !{i32 2, i32 2, i32 0, i32 2, i32 0}
!2 = !{i32 0, i32 0, i32 0, i32 0, i32 0}
!3 = !{!"buffer_t read_only", !"buffer_t", !"svmptr_t", !"image2d_media_block_t write_only", !""}
!4 = !{i16 6, i16 14}
