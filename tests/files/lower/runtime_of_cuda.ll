; `malloc`, `free`, `assert` and the mathematics keep their signatures, and get real generic pointers.
; passes: lower-generic-pointers<declarations>
; llvm: 17-
; has: declare ptr @malloc\(i64\)
; has: declare void @free\(ptr\)
; has: declare void @__assertfail\(ptr, ptr, i32, ptr, i64\)
; llc: -O0 -mcpu=sm_80
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@text = private constant [2 x i8] c"a\00"
@tile = internal addrspace(3) global [8 x i64] undef

define ptx_kernel void @k(ptr %out, i1 %c) {
  %p = select i1 %c, ptr %out, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %heap = call ptr @malloc(i64 8)
  %any = select i1 %c, ptr %heap, ptr %p
  store i32 1, ptr %any
  call void @free(ptr %heap)
  call void @__assertfail(ptr @text, ptr @text, i32 1, ptr @text, i64 1)
  ret void
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @__assertfail(ptr, ptr, i32, ptr, i64)
