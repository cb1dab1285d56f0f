; The sanitizer keeps a tag of its own in the top byte.
; passes: lower-generic-pointers
; llvm: 15-
; lacks: inttoptr
; has: store i32 1, ptr addrspace\(3\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) sanitize_hwaddress {
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %global, ptr addrspace(4) %local
  store i32 1, ptr addrspace(4) %p
  ret void
}
