; passes: propagate-julia-addrspaces
; llvm: 15-15
declare void @llvm.memcpy.p11i8.p11i8.i64(i8 addrspace(11)*, i8 addrspace(11)*, i64, i1)
define i64 @f(i8* %p, i8 addrspace(11)* %q) {
entry:
  %c = addrspacecast i8* %p to i8 addrspace(11)*
  call void @llvm.memcpy.p11i8.p11i8.i64(i8 addrspace(11)* %c, i8 addrspace(11)* %q, i64 8, i1 false)
  ret i64 0
}
