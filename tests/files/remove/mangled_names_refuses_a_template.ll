; A stale name could link to another overload.
; passes: remap-addrspaces<1=2;mangled-names>
; llvm: 15-
; refuse: cannot rename @_Z4takeIiEvPU3AS1T_
declare void @_Z4takeIiEvPU3AS1T_(ptr addrspace(1))
