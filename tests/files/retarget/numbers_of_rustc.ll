; rustc marks its numbers, and its names list no parameters.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; has: declare noundef float @_ZN4demo5scale17h0123456789abcdefE\(double noundef\)
; has: nvptx64
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare noundef float @_ZN4demo5scale17h0123456789abcdefE(double noundef)
@user = addrspace(0) global ptr @_ZN4demo5scale17h0123456789abcdefE
!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
