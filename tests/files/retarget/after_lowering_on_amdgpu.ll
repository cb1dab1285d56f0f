; passes: lower-generic-pointers,retarget<triple=spir64>
; llvm: 17-22
; has: spir_kernel
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %fits) {
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %local = addrspacecast ptr addrspace(3) %tile to ptr
  %p = select i1 %fits, ptr %local, ptr %global
  %is_null = icmp eq ptr %p, null
  %flag = zext i1 %is_null to i32
  store i32 %flag, ptr addrspace(1) %buffer
  ret void
}
