; A call through an alias is a direct one.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; has: store i32 1, ptr addrspace\(3\) %this
; lacks: alias
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@complete_object = internal alias void (ptr), ptr @base_object

define internal void @base_object(ptr %this) {
  store i32 1, ptr %this
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(3) %tile) {
  %this = addrspacecast ptr addrspace(3) %tile to ptr
  call void @complete_object(ptr %this)
  ret void
}
