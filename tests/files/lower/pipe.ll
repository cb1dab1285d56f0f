; passes: lower-generic-pointers<declarations>
; llvm: 15-
; refuse: the target provides this function
target triple = "spir64"

declare spir_func i32 @__read_pipe_2(ptr addrspace(1), ptr addrspace(4), i32, i32)

define spir_kernel void @k(ptr addrspace(1) %pipe, ptr addrspace(3) %tile) {
  %p = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  call spir_func i32 @__read_pipe_2(ptr addrspace(1) %pipe, ptr addrspace(4) %p, i32 4, i32 4)
  ret void
}
