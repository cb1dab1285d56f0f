; What clang 22 leaves of a string table in HIP at -O2: it casts the loaded pointer to global memory.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; has: addrspacecast ptr addrspace\(4\) %p to ptr addrspace\(1\)
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@a = private addrspace(4) constant [2 x i8] c"a\00"
@b = private addrspace(4) constant [2 x i8] c"b\00"
@t = internal addrspace(4) constant [2 x ptr] [ptr addrspacecast (ptr addrspace(4) @a to ptr), ptr addrspacecast (ptr addrspace(4) @b to ptr)]
define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %i) {
  %at = getelementptr inbounds ptr, ptr addrspace(4) @t, i64 %i
  %p = load ptr, ptr addrspace(4) %at
  %g = addrspacecast ptr %p to ptr addrspace(1)
  %x = load i8, ptr addrspace(1) %g
  store i8 %x, ptr addrspace(1) %out
  ret void
}
