; A SYCL-like kernel gets its buffers as generic fields of its struct argument, on a device without generic pointers;
; the host can only have written global addresses.
; passes: lower-generic-pointers<logical>
; llvm: 17-
; lacks: addrspace\(4\)|addrspace\(3\)
; has: store float \S+ ptr addrspace\(1\)
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%captures = type { ptr addrspace(4), ptr addrspace(4) }

define spir_kernel void @k(ptr byval(%captures) %captured, i64 %i) {
  %to = load ptr addrspace(4), ptr %captured
  %second = getelementptr inbounds %captures, ptr %captured, i64 0, i32 1
  %from = load ptr addrspace(4), ptr %second
  %source = getelementptr inbounds float, ptr addrspace(4) %from, i64 %i
  %x = load float, ptr addrspace(4) %source
  %target = getelementptr inbounds float, ptr addrspace(4) %to, i64 %i
  store float %x, ptr addrspace(4) %target
  ret void
}
