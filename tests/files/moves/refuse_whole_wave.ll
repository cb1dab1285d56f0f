; what: the verifier compares the arguments of this intrinsic with the parameters
; passes: move-params<to=1>
; llvm: 22-
; refuse: an intrinsic relies on
target triple = "amdgcn-amd-amdhsa"
define amdgpu_gfx_whole_wave i32 @g(i1 %a, ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}
define amdgpu_cs void @f(ptr %p) {
  %r = call i32 (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @g, ptr %p)
  ret void
}
