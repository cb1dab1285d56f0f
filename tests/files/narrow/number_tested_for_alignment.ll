; A test of alignment as clang writes it at -O0.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; has: ptrtoint ptr addrspace\(3\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile) {
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %n = ptrtoint ptr addrspace(4) %l to i64
  %low = urem i64 %n, 16
  store i64 %low, ptr addrspace(1) %out
  ret void
}
