; The calls of the alias are as they were.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; refuse: is passed to @elsewhere
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@complete_object = internal alias void (ptr), ptr @base_object

define internal void @base_object(ptr %this) {
  call void @elsewhere(ptr %this)
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(3) %tile) {
  %this = addrspacecast ptr addrspace(3) %tile to ptr
  call void @complete_object(ptr %this)
  ret void
}

declare void @elsewhere(ptr)
