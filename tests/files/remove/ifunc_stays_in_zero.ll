; what: LLVM 15 wants every resolver in space 0
; passes: remap-addrspaces<0=1;force>
; llvm: 15-15
; refuse: @choose resolves an ifunc
@pick = ifunc void (), ptr @choose
define ptr @choose() {
  ret ptr null
}
