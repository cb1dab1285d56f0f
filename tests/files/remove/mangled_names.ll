; Two overloads trade names, and a dropped qualifier shifts the substitutions.
; passes: remap-addrspaces<1=2;2=1;3=0;mangled-names>
; llvm: 15-
; has: @_Z4takePU3AS2i\(ptr addrspace\(2\)\)
; has: @_Z4takePU3AS1i\(ptr addrspace\(1\)\)
; has: @_Z4bothPiS_\(
declare void @_Z4takePU3AS1i(ptr addrspace(1))
declare void @_Z4takePU3AS2i(ptr addrspace(2))
declare void @_Z4bothPU3AS3iS0_(ptr addrspace(3), ptr addrspace(3))
