; The runtime aligns each as stated.
; passes: retarget<triple=amdgcn-amd-amdhsa;layout=e-p3:32:32-p5:32:32-i64:64-A5-G1>
; llvm: 17-
; has: @k\(ptr addrspace\(3\) align 1 %flags, ptr addrspace\(3\) align 16 %tile, ptr addrspace\(3\) align 128 %unstated\)
; llc: -mcpu=gfx90a
; asm-has: pointee_align: +16
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(3) align 1 %flags, ptr addrspace(3) align 16 %tile, ptr addrspace(3) %unstated) {
  ret void
}
