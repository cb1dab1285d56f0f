; passes: pack-variables<space=local>
; llvm: 15-
; has: @ab.offsets = internal addrspace\(2\) constant
; has: @use_b\(ptr addrspace\(3\) %block, ptr addrspace\(2\) %offsets\)
; has: @ab\(ptr addrspace\(3\) align 4 %block\)
; lacks: i64 12, i64 4
; No choice of fixed offsets lets all three kernels do with eight bytes.
target triple = "spir64"

@a = internal addrspace(3) global i32 undef, align 4
@b = internal addrspace(3) global i32 undef, align 4
@c = internal addrspace(3) global i32 undef, align 4

define internal void @use_a() {
  store i32 0, ptr addrspace(3) @a
  ret void
}

define internal void @use_b() {
  store i32 0, ptr addrspace(3) @b
  ret void
}

define internal void @use_c() {
  store i32 0, ptr addrspace(3) @c
  ret void
}

define spir_kernel void @ab() {
  call void @use_a()
  call void @use_b()
  ret void
}

define spir_kernel void @bc() {
  call void @use_b()
  call void @use_c()
  ret void
}

define spir_kernel void @ac() {
  call void @use_a()
  call void @use_c()
  ret void
}
