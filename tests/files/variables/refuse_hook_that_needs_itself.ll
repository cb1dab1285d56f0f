; passes: pack-variables<space=local;hook=base>
; llvm: 15-
; refuse: is the hook, and itself leads
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

define ptr addrspace(3) @base() {
  ret ptr addrspace(3) @cell
}
