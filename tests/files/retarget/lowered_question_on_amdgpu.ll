; passes: lower-generic-pointers,retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 15-
; has: %is_local = icmp ne ptr addrspace\(3\) %answer, addrspacecast \(ptr null to ptr addrspace\(3\)\)
; llc: -mcpu=gfx90a
target triple = "spir64"
declare spir_func ptr addrspace(3) @__to_local(ptr addrspace(4))
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %tile, i1 %fits) {
  %global = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %either = select i1 %fits, ptr addrspace(4) %local, ptr addrspace(4) %global
  %answer = call spir_func ptr addrspace(3) @__to_local(ptr addrspace(4) %either)
  %is_local = icmp ne ptr addrspace(3) %answer, null
  store i1 %is_local, ptr addrspace(1) %out
  ret void
}
