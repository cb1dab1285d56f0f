; passes: pack-variables<space=local>
; llvm: 15-
; refuse: which needs a constant
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

define spir_kernel void @k() {
  call void asm "", "r"(ptr addrspace(3) @cell)
  call void asm "", "i"(ptr addrspace(3) @cell)
  ret void
}
