; SPIR may have an object at address 0 of local memory, and has none there in global memory.
; passes: remove-addrspaces
; llvm: 15-
; has: @local\(ptr %p\) #0 \{
; has: @global\(ptr %p\) \{
; has: #0 = \{ null_pointer_is_valid \}
target triple = "spir64"
define void @local(ptr addrspace(3) %p) { ret void }
define void @global(ptr addrspace(1) %p) { ret void }
