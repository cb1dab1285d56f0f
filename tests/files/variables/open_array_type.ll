; SPIR-V has no array of length 0.
; passes: pack-variables<space=local;whole-program>
; llvm: 17-
; has: %cell = getelementptr inbounds i8,
; has: %ahead = getelementptr i8,
; lacks: \[0 x
target triple = "spirv64"
@partial = external addrspace(3) global [0 x float], align 4
define spir_kernel void @k(i64 %at) {
  %cell = getelementptr inbounds [0 x float], ptr addrspace(4) addrspacecast (ptr addrspace(3) @partial to ptr addrspace(4)), i64 0, i64 %at
  %ahead = getelementptr [0 x float], ptr addrspace(3) @partial, i64 0, i64 -1
  store float 0.0, ptr addrspace(4) %cell
  store float 0.0, ptr addrspace(3) getelementptr ([0 x float], ptr addrspace(3) @partial, i64 0, i64 2)
  ret void
}
