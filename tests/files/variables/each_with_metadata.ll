; passes: pack-variables<space=local;each;name=t*;name=count>
; llvm: 15-
; has: @k\(i32 %n, ptr addrspace\(3\) align 16 %tile, ptr addrspace\(3\) align 4 %count\)
; has: !\{i32 0, i32 3, i32 3\}
; has: !\{!"n", !"tile", !"count"\}
; has: @other = 
; lacks: addrspaces.block
target triple = "spir64"

@tile = internal addrspace(3) global [4 x i32] undef, align 16
@other = internal addrspace(3) global i32 undef, align 4
@count = internal addrspace(3) global i32 undef, align 4

define spir_kernel void @k(i32 %n) !kernel_arg_addr_space !0 !kernel_arg_name !1 {
  store i32 %n, ptr addrspace(3) @count
  store i32 %n, ptr addrspace(3) @other
  store i32 %n, ptr addrspace(3) @tile
  ret void
}

!0 = !{i32 0}
!1 = !{!"n"}
