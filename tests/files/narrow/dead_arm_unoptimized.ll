; The answer goes through a function and a variable, and the dead arm has a call and an atomic on the stack.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; lacks: @only_for_shared|atomicrmw
; has: store i32 2
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

define internal i1 @is_shared(ptr %p) {
  %answer = call i1 @llvm.amdgcn.is.shared(ptr %p)
  ret i1 %answer
}

define internal void @only_for_shared(ptr %p) {
  call void @elsewhere(ptr %p)
  ret void
}

define amdgpu_kernel void @k() {
  %own = alloca i32, addrspace(5)
  %flag = alloca i8, addrspace(5)
  %p = addrspacecast ptr addrspace(5) %own to ptr
  %answer = call i1 @is_shared(ptr %p)
  %byte = zext i1 %answer to i8
  store i8 %byte, ptr addrspace(5) %flag
  %loaded = load i8, ptr addrspace(5) %flag
  %is_set = trunc i8 %loaded to i1
  br i1 %is_set, label %shared, label %other
shared:
  %old = atomicrmw add ptr %p, i32 1 monotonic
  call void @only_for_shared(ptr %p)
  ret void
other:
  store i32 2, ptr %p
  ret void
}

declare void @elsewhere(ptr)
declare i1 @llvm.amdgcn.is.shared(ptr)
