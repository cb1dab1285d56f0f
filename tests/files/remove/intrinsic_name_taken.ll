; what: a variable holds the intrinsic's new name
; passes: remove-julia-addrspaces
; llvm: 17-
; has: @llvm.memset.p0.i64.misdeclared = global
; has: call void @llvm.memset.p0.i64\(
@llvm.memset.p0.i64 = global i8 0
declare void @llvm.memset.p10.i64(ptr addrspace(10), i8, i64, i1)
define void @f(ptr addrspace(10) %p) {
  call void @llvm.memset.p10.i64(ptr addrspace(10) %p, i8 0, i64 1, i1 false)
  ret void
}
