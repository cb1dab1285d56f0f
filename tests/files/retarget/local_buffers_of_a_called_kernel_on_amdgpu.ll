; A caller may pass null, which is all ones.
; passes: retarget<triple=amdgcn-amd-amdhsa;threads=1>
; llvm: 17-19
; has: @k\(ptr addrspace\(3\) align 1 %flags, ptr addrspace\(3\) align 16 %tile, ptr addrspace\(3\) align 128 %unstated\)
; has: @k.called\(ptr addrspace\(3\)[^,]* %flags, ptr addrspace\(3\) %tile,
; llc: -mcpu=gfx90a
; asm-has: pointee_align: +16
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(3) align 1 %flags, ptr addrspace(3) align 16 %tile, ptr addrspace(3) %unstated) {
  ret void
}
define spir_kernel void @caller() {
  call spir_kernel void @k(ptr addrspace(3) null, ptr addrspace(3) null, ptr addrspace(3) null)
  ret void
}
