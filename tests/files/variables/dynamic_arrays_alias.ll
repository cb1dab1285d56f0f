; arrays of unknown size share one address, after the fixed variable and aligned for the stricter of them
; passes: pack-variables<space=local>,function(instcombine,gvn,instcombine)
; llvm: 17-
; lacks: addrspace\(3\) global
; has: store i32 7, ptr addrspace\(1\) %out
; has: !\{i64 16, i64 16\}
target triple = "nvptx64-nvidia-cuda"

@flag = internal addrspace(3) global i8 undef, align 1
@ints = external addrspace(3) global [0 x i32], align 4
@rows = external addrspace(3) global [0 x <4 x i32>], align 16

define ptx_kernel void @k(ptr addrspace(1) %out) {
  store i32 7, ptr addrspace(3) @ints
  store i8 1, ptr addrspace(3) @flag
  %same = load i32, ptr addrspace(3) @rows
  store i32 %same, ptr addrspace(1) %out
  ret void
}
