; passes: pack-variables<space=local;hook=base>
; llvm: 15-
; has: %block = call
; lacks: amdgpu-no-|nosync
target triple = "amdgcn-amd-amdhsa"

@cell = internal addrspace(3) global i32 undef, align 4

define internal void @f() #0 {
  store i32 0, ptr addrspace(3) @cell
  ret void
}

define amdgpu_kernel void @k(ptr %callee) #0 {
  call void @f() #0
  call void %callee() #0
  ret void
}

attributes #0 = { nosync "amdgpu-no-implicitarg-ptr" }
