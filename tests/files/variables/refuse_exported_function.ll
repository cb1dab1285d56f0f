; passes: pack-variables<space=local>
; llvm: 15-
; refuse: @f needs the base, and may be called from another module
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

define void @f() {
  store i32 0, ptr addrspace(3) @cell
  ret void
}
