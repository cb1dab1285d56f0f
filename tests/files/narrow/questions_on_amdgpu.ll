; passes: narrow-addrspaces<complete>
; llvm: 15-
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global i32 undef

declare i1 @llvm.amdgcn.is.shared(ptr)
declare i1 @llvm.amdgcn.is.private(ptr)

define internal void @note(ptr %p, ptr addrspace(1) %out) {
  %shared = call i1 @llvm.amdgcn.is.shared(ptr %p)
  store volatile i1 %shared, ptr addrspace(1) %out
  %private = call i1 @llvm.amdgcn.is.private(ptr %p)
  store volatile i1 %private, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(5) %maybe_null) {
  call void @note(ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr addrspace(1) %out)
  %global = addrspacecast ptr addrspace(1) %out to ptr
  call void @note(ptr %global, ptr addrspace(1) %out)
  %private = addrspacecast ptr addrspace(5) %maybe_null to ptr
  call void @note(ptr %private, ptr addrspace(1) %out)
  %of_null = call i1 @llvm.amdgcn.is.shared(ptr null)
  store volatile i1 %of_null, ptr addrspace(1) %out
  ret void
}
