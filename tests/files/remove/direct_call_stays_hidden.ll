; what: these calls are only valid while they do not name their callee
; passes: remove-julia-addrspaces
; llvm: 17-
; has: (?s)(bitcast ptr @\w+ to ptr\n  call void %\d.*){5}
; has: call void @plain\(\)
; lacks: addrspace\(
declare void @plain()
declare void @throws(ptr swifterror)
declare void @copies(ptr preallocated(i8))
declare void @barrier() convergent
declare token @llvm.experimental.convergence.anchor()
define void @caller(ptr %p, ptr addrspace(10) %tracked) {
  %token = call token @llvm.experimental.convergence.anchor()
  call addrspace(10) void addrspacecast (ptr @plain to ptr addrspace(10))() [ "ptrauth"(i32 0, i64 0) ]
  call addrspace(10) void addrspacecast (ptr @throws to ptr addrspace(10))(ptr null)
  call addrspace(10) void addrspacecast (ptr @barrier to ptr addrspace(10))()
  %cast = addrspacecast ptr @plain to ptr addrspace(10), !note !{}
  call addrspace(10) void %cast() [ "ptrauth"(i32 0, i64 0) ]
  call void @copies(ptr addrspace(10) %tracked)
  call addrspace(10) void %cast()
  ret void
}
