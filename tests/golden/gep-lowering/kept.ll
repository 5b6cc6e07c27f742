; Registers and strings are never lowered. Local variables are, but only on request.
; RUN: genx-opt -passes=genx-gep-lowering -S %s
; RUN: genx-opt -GenXGEPLowering -S %s
target datalayout = "e-p:64:64-i64:64"
@register = internal global <8 x i32> zeroinitializer #0
@format = internal addrspace(2) constant [3 x i8] c"%d\00"
@word = internal addrspace(1) constant [3 x i8] c"hi\00"
declare i32 @printf(i8 addrspace(2)*, ...)

; CHECK: %lane = getelementptr
; CHECK: %cell = getelementptr
; CHECK: %letters = getelementptr
; CHECK: @printf(i8 addrspace(2)* getelementptr
; CHECK: %lane = getelementptr
; CHECK: %cell = inttoptr
; CHECK: %letters = getelementptr
; CHECK: @printf(i8 addrspace(2)* getelementptr
define void @show(i64 %index) {
  %local = alloca [8 x i32]
  %lane = getelementptr <8 x i32>, <8 x i32>* @register, i64 0, i64 %index
  %cell = getelementptr [8 x i32], [8 x i32]* %local, i64 0, i64 %index
  %letters = getelementptr [3 x i8], [3 x i8] addrspace(1)* @word, i64 0, i64 0
  %value = load volatile i32, i32* %lane
  store i32 %value, i32* %cell
  call i32 (i8 addrspace(2)*, ...) @printf(i8 addrspace(2)* getelementptr ([3 x i8], [3 x i8] addrspace(2)* @format, i64 0, i64 0), i32 %value, i8 addrspace(1)* %letters)
  ret void
}
attributes #0 = { "genx_volatile" }
