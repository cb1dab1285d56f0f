; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: may be padding
target datalayout = "e-i64:64"
target triple = "spir64"
%struct.S = type { [4 x i8], float }
declare spir_func i32 @_ZN1A3getE1S(ptr byval(%struct.S))
@user = addrspace(1) global ptr @_ZN1A3getE1S
