; An OpenCL kernel that calls one helper with global and with local memory. Space 4 is generic.
target triple = "spir64"

define internal spir_func void @add(ptr addrspace(4) %to, ptr addrspace(4) %from) {
  %old = load float, ptr addrspace(4) %to
  %step = load float, ptr addrspace(4) %from
  %sum = fadd float %old, %step
  store float %sum, ptr addrspace(4) %to
  ret void
}

define spir_kernel void @exchange(ptr addrspace(1) %buffer, ptr addrspace(3) %tile) {
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  call spir_func void @add(ptr addrspace(4) %local, ptr addrspace(4) %global)
  call spir_func void @add(ptr addrspace(4) %global, ptr addrspace(4) %local)
  ret void
}
