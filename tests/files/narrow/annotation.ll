; It gives the pointer that it takes.
; passes: narrow-addrspaces<complete>
; llvm: 16-
; has: store i32 0, ptr addrspace\(3\) %same
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare ptr addrspace(4) @llvm.ptr.annotation.p4.p1(ptr addrspace(4), ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1))
define void @f(ptr addrspace(3) %local) {
  %p = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  %same = call ptr addrspace(4) @llvm.ptr.annotation.p4.p1(ptr addrspace(4) %p, ptr addrspace(1) null, ptr addrspace(1) null, i32 0, ptr addrspace(1) null)
  store i32 0, ptr addrspace(4) %same
  ret void
}
