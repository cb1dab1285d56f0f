; passes: pack-variables<space=global>
; llvm: 15-
; refuse: @total may be named by another module
target triple = "spir64"

@total = addrspace(1) global i32 0, align 4
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @total to ptr)], section "llvm.metadata"

define i32 @read(i32 %n, ...) readonly {
  %value = load i32, ptr addrspace(1) @total
  ret i32 %value
}

define spir_kernel void @k() {
  %value = call i32 (i32, ...) @read(i32 1, i8 signext 2) readonly
  ret void
}
