; On NVPTX a private and a generic pointer are spelled alike.
; passes: retarget<triple=nvptx64-nvidia-nvcl;layout=e-i64:64>
; llvm: 15-
; has: %b = call float @_Z5fractfPf\(
; has: @_Z4copyPU3AS4KfPU3AS1fS2_
; has: @_Z1kPU3AS2f
; lacks: fractfPU3|fractfPf\.
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func float @_Z5fractfPf(float, ptr)
declare spir_func float @_Z5fractfPU3AS4f(float, ptr addrspace(4))
declare spir_func void @_Z4copyPU3AS2KfPU3AS1fS2_(ptr addrspace(2), ptr addrspace(1), ptr addrspace(1))
define spir_kernel void @_Z1kPU3AS2f(ptr addrspace(2) %c) {
  %own = alloca float
  %any = addrspacecast ptr %own to ptr addrspace(4)
  %a = call spir_func float @_Z5fractfPf(float 1.0, ptr %own)
  %b = call spir_func float @_Z5fractfPU3AS4f(float 1.0, ptr addrspace(4) %any)
  ret void
}
