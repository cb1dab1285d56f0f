; passes: pack-variables<space=local;hook=base>
; llvm: 17-
; has: %block = call
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

declare ptr addrspace(3) @base() convergent
declare token @llvm.experimental.convergence.entry()

define void @f() convergent {
  %token = call token @llvm.experimental.convergence.entry()
  store i32 0, ptr addrspace(3) @cell
  ret void
}
