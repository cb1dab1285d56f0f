; passes: pack-variables<space=local>
; llvm: 15-
; refuse: a `musttail` call fixes its signature
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

declare void @g()

define internal void @f() {
  store i32 0, ptr addrspace(3) @cell
  musttail call void @g()
  ret void
}
