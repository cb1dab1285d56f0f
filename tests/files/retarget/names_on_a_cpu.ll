; There OpenCL spells each kind of memory out.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64>
; llvm: 15-
; has: @_Z4copyPU10CLconstantKfPU8CLglobalfS2_
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @_Z4copyPU3AS2KfPU3AS1fS2_(ptr addrspace(2), ptr addrspace(1), ptr addrspace(1))
