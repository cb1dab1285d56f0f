; passes: lower-generic-pointers
; llvm: 15-
; refuse: may reach code that knows of no tags
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @elsewhere(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %box = alloca { i32, ptr addrspace(4) }
  %other = alloca i64
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %global, ptr addrspace(4) %local
  %field = getelementptr { i32, ptr addrspace(4) }, ptr %box, i32 0, i32 1
  store volatile ptr addrspace(4) %p, ptr %field
  %number = ptrtoint ptr addrspace(4) %p to i64
  call void @llvm.memcpy.p0.p0.i64(ptr %other, ptr %field, i64 8, i1 false)
  call spir_func void @elsewhere(ptr %other)
  ret void
}
