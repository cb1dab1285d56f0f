; `-fextend-variable-liveness` needs no generic pointer.
; passes: narrow-addrspaces<complete>
; llvm: 20-
; has: @llvm.fake.use\(ptr addrspace\(3\) %tile\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(3) %tile) {
  %p = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  call void (...) @llvm.fake.use(ptr addrspace(4) %p)
  ret void
}

declare void @llvm.fake.use(...)
