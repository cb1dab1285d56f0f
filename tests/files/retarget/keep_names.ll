; Names stay on request, and a space without a role goes where it is sent.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64;7=0;keep-names>
; llvm: 15-
; has: void @_Z4takePU3AS1f\(ptr, ptr\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
declare spir_func void @_Z4takePU3AS1f(ptr addrspace(1), ptr addrspace(7))
