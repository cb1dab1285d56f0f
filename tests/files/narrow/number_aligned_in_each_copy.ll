; A helper that works on the number of its pointer serves callers with different spaces.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; has: store i8 1, ptr addrspace\(3\)
; has: store i8 1, ptr addrspace\(1\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"

define internal void @mark(ptr addrspace(4) %p) {
  %number = ptrtoint ptr addrspace(4) %p to i64
  %row = lshr i64 %number, 3
  %low = and i64 %row, 112
  %swizzled = xor i64 %number, %low
  %aligned = and i64 %swizzled, -16
  %q = inttoptr i64 %aligned to ptr addrspace(4)
  store i8 1, ptr addrspace(4) %q
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile) {
  %g = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  call void @mark(ptr addrspace(4) %g)
  call void @mark(ptr addrspace(4) %l)
  ret void
}
