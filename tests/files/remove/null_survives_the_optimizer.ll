; Nothing says that space 2 has no object at address 0.
; passes: remap-addrspaces<2=0>,function(instcombine,simplifycfg)
; llvm: 15-
; has: store i32 %handler, ptr null
define void @install(i32 %handler) {
  store i32 %handler, ptr addrspace(2) null
  ret void
}
