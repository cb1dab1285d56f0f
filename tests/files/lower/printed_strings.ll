; `vprintf` gets real generic pointers among its values, from any space.
; passes: lower-generic-pointers<logical>
; llvm: 17-
; has: store ptr %\S+ ptr %values
; lacks: inttoptr
; llc: -O0 -mcpu=sm_80
; asm-has: cvta.shared
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@format = private constant [3 x i8] c"%s\00"
@tile = internal addrspace(3) global [8 x i8] undef

define ptx_kernel void @k(i1 %c) {
  %values = alloca { ptr }
  %text = select i1 %c, ptr @format, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  store ptr %text, ptr %values
  %status = call i32 @vprintf(ptr @format, ptr %values)
  ret void
}

declare i32 @vprintf(ptr, ptr)
