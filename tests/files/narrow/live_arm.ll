; An answer that leaves the arm with the generic pointer alive changes nothing.
; passes: narrow-addrspaces<complete>
; llvm: 17-
; refuse: is passed to @elsewhere
target datalayout = "e-p3:32:32-p5:32:32-i64:64-A5-G1"
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k() {
  %own = alloca i32, addrspace(5)
  %p = addrspacecast ptr addrspace(5) %own to ptr
  %answer = call i1 @llvm.amdgcn.is.shared(ptr %p)
  br i1 %answer, label %done, label %other
other:
  call void @elsewhere(ptr %p)
  br label %done
done:
  ret void
}

declare void @elsewhere(ptr)
declare i1 @llvm.amdgcn.is.shared(ptr)
