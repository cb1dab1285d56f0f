; passes: unpack-params<space=local>
; llvm: 15-
; has: void @inner\(i32 %tile, ptr addrspace\(1\) %out\)
; has: call spir_func void @inner.called\(ptr addrspace\(3\) @cell
; has: @__local_memory = external addrspace\(3\) global \[0 x i8\], align 64
; has: !\{i32 0, i32 1\}
; lacks: define.*@inner\(.*#
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

define void @inner(ptr addrspace(3) noalias align 64 %tile, ptr addrspace(1) %out) argmemonly !kernel_arg_addr_space !0 {
  %value = load i32, ptr addrspace(3) %tile
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define void @outer(ptr addrspace(1) %out) {
  call void @inner(ptr addrspace(3) @cell, ptr addrspace(1) %out)
  ret void
}

!julia.kernel = !{!1, !2}
!1 = !{ptr @inner}
!2 = !{ptr @outer}
!0 = !{i32 3, i32 1}
