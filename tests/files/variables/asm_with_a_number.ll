; passes: pack-variables<space=local>
; llvm: 15-
; has: "=r,r,n,~\{memory\}"\(ptr addrspace\(3\) %block, i32 16\)
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

define spir_kernel void @k() {
  %done = call i32 asm "", "=r,r,n,~{memory}"(ptr addrspace(3) @cell, i32 16)
  ret void
}
