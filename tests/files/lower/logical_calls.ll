; passes: lower-generic-pointers<logical>
; llvm: 15-
target triple = "spir64"

target datalayout = "e-i64:64-G1"

define internal spir_func ptr addrspace(4) @next(ptr addrspace(4) nonnull %p) {
  %slot = alloca ptr addrspace(4)
  store ptr addrspace(4) %p, ptr %slot
  %again = load ptr addrspace(4), ptr %slot
  %next = getelementptr inbounds i32, ptr addrspace(4) %again, i64 1
  ret ptr addrspace(4) %next
}

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  %q = call spir_func ptr addrspace(4) @next(ptr addrspace(4) nonnull %p)
  store i32 0, ptr addrspace(4) %q
  ret void
}
