; passes: pack-variables<space=global;hook=base>
; llvm: 15-
; refuse: @construct is a constructor
target triple = "spir64"

@object = internal addrspace(1) global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr @construct, ptr null }]

define internal void @construct() {
  store i32 1, ptr addrspace(1) @object
  ret void
}
