; Nothing says which memory a space is, so no overload can be chosen.
; passes: narrow-addrspaces<generic=4;builtins>
; llvm: 15-
; has: call spir_func <4 x float> @_Z4modfDv4_fPU3AS4S_\(
declare spir_func <4 x float> @_Z4modfDv4_fPU3AS4S_(<4 x float>, ptr addrspace(4))
declare spir_func ptr addrspace(1) @__to_global(ptr addrspace(4))
define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %local, i1 %c) {
  %g = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  %a = call spir_func <4 x float> @_Z4modfDv4_fPU3AS4S_(<4 x float> zeroinitializer, ptr addrspace(4) %l)
  %yes = call spir_func ptr addrspace(1) @__to_global(ptr addrspace(4) %g)
  %no = call spir_func ptr addrspace(1) @__to_global(ptr addrspace(4) %l)
  store ptr addrspace(1) %no, ptr addrspace(1) %yes
  ret void
}
