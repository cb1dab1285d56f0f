; There the copy is in the generic space already.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 15-
; has: ptx_kernel void @k\(ptr byval
; has: load i32, ptr %y
; llc: -mcpu=sm_70
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"
%Point = type { i32, i32 }
declare void @llvm.memcpy.p5.p4.i64(ptr addrspace(5), ptr addrspace(4), i64, i1)
define amdgpu_kernel void @k(ptr addrspace(4) byref(%Point) align 4 %at, ptr %out) #0 {
  %own = alloca %Point, addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) %own, ptr addrspace(4) %at, i64 8, i1 false)
  %y = getelementptr i8, ptr addrspace(4) %at, i64 4
  %generic = addrspacecast ptr addrspace(4) %y to ptr
  %value = load i32, ptr %generic
  %old = atomicrmw add ptr %out, i32 %value syncscope("workgroup") monotonic
  ret void
}
attributes #0 = { "amdgpu-flat-work-group-size"="1,256" "target-features"="+dpp" }
