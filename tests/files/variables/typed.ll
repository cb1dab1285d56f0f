; passes: pack-variables<space=local>
; llvm: 15-15
; has: @k\(i8 addrspace\(3\)\* align 4 %block\)
; has: call void @f\(i8 addrspace\(3\)\* %block\)
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

define internal void @f() {
  store i32 0, i32 addrspace(3)* @cell
  ret void
}

define spir_kernel void @k() {
  call void @f()
  ret void
}
