; passes: pack-variables<space=local>
; llvm: 15-
; refuse: @cell has its address in @where, which stays
target triple = "spir64"

@cell = internal addrspace(3) global i32 undef, align 4

@where = addrspace(1) global ptr addrspace(3) @cell
