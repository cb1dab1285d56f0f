; each kernel pays for its own variables, a helper gets the base, and the third kernel stays as it is
; passes: pack-variables<space=local>
; llvm: 17-
; lacks: addrspace\(3\) global
; has: @small\(i32 %v, ptr addrspace\(3\)[^,)]*\)[^\n]*!addrspaces.block
; has: @large\(i32 %v, ptr addrspace\(3\)[^,)]*\)[^\n]*!addrspaces.block
; has: @none\(ptr addrspace\(1\) %out\)
; has: !\{i64 16, i64 4\}
; has: !\{i64 1040, i64 16\}
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@four = internal addrspace(3) global [4 x i32] undef, align 4
@tile = internal addrspace(3) global [256 x float] undef, align 16

define internal spir_func void @put(i32 %v) noinline {
  store i32 %v, ptr addrspace(3) getelementptr ([4 x i32], ptr addrspace(3) @four, i64 0, i64 2)
  ret void
}

define spir_kernel void @small(i32 %v) {
  call spir_func void @put(i32 %v)
  ret void
}

define spir_kernel void @large(i32 %v) {
  call spir_func void @put(i32 %v)
  store i32 %v, ptr addrspace(3) @tile
  ret void
}

define spir_kernel void @none(ptr addrspace(1) %out) {
  store i32 0, ptr addrspace(1) %out
  ret void
}
