; passes: pack-variables<space=local>
; llvm: 15-
; refuse: has an initializer
target triple = "spir64"

@cell = internal addrspace(3) global i32 0, align 4

define spir_kernel void @k() {
  store i32 0, ptr addrspace(3) @cell
  ret void
}
