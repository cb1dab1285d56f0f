; passes: propagate-julia-addrspaces
; llvm: 15-15
declare void @llvm.memset.p11i8.i64(i8 addrspace(11)*, i8, i64, i1)
define i64 @f(i64* %p) {
entry:
  %c = addrspacecast i64* %p to i64 addrspace(11)*
  %b = bitcast i64 addrspace(11)* %c to i8 addrspace(11)*
  call void @llvm.memset.p11i8.i64(i8 addrspace(11)* %b, i8 0, i64 8, i1 false)
  ret i64 0
}
