; what: the entry intrinsic stays first in its block
; passes: move-params<to=1>
; llvm: 17-
; has: @f\(ptr addrspace\(1\) %p\).* \{\n  %t = call token .*\n  %p.cast = addrspacecast
declare token @llvm.experimental.convergence.entry()
define void @f(ptr %p) convergent {
  %t = call token @llvm.experimental.convergence.entry()
  store i8 0, ptr %p
  ret void
}
