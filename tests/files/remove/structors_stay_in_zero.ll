; what: a constructor's function follows the program's space, and its data stays in 0
; passes: remap-addrspaces<0=4>
; llvm: 17-
; has: \[2 x \{ i32, ptr addrspace\(4\), ptr \}\]
; has: ptr addrspace\(4\) @start, ptr null
; has: ptr addrspacecast \(ptr addrspace\(4\) @data to ptr\)
@data = global i8 0
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }, { i32, ptr, ptr } { i32 2, ptr @start, ptr @data }]
@llvm.compiler.used = appending global [1 x ptr] [ptr @data], section "llvm.metadata"
define void @start() { ret void }
