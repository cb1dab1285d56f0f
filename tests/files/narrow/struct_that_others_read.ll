; The field keeps the bits of a generic pointer, since they are copied out. The access narrows all the same.
; passes: narrow-addrspaces
; llvm: 17-
; has: store ptr addrspace\(4\) \S+ ptr %pair
; has: store i8 1, ptr addrspace\(3\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"

define internal void @use(ptr %pair) {
  %p = load ptr addrspace(4), ptr %pair
  store i8 1, ptr addrspace(4) %p
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile) {
  %pair = alloca { ptr addrspace(4), i64 }
  %p = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  store ptr addrspace(4) %p, ptr %pair
  call void @use(ptr %pair)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %out, ptr %pair, i64 16, i1 false)
  ret void
}

declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1), ptr, i64, i1)
