; HIP at -O0 calls an out-of-line constructor through its alias C1.
; passes: pack-variables<space=global;whole-program>
; llvm: 17-
; lacks: @counter =
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@counter = protected addrspace(1) global i32 0

@_ZN1TC1Ev = hidden unnamed_addr alias void (ptr), ptr @_ZN1TC2Ev

define hidden void @_ZN1TC2Ev(ptr %this) unnamed_addr {
  %id = load i32, ptr addrspace(1) @counter
  store i32 %id, ptr %this
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %this = addrspacecast ptr addrspace(1) %out to ptr
  call void @_ZN1TC1Ev(ptr %this)
  ret void
}
