; `to_local` of a global pointer gives the null that the comparison has.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>,lower-generic-pointers,instcombine
; llvm: 17-
; has: store i32 0, ptr addrspace\(1\)
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"
declare spir_func ptr addrspace(3) @__to_local(ptr addrspace(4))
define spir_kernel void @k(ptr addrspace(1) %out) {
  %generic = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %local = call spir_func ptr addrspace(3) @__to_local(ptr addrspace(4) %generic)
  %is_local = icmp ne ptr addrspace(3) %local, null
  %answer = zext i1 %is_local to i32
  store i32 %answer, ptr addrspace(1) %out
  ret void
}
