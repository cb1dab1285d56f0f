; No other module needs this copy, so it need not have the new signature.
; passes: retarget<triple=aarch64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; has: define internal void @_Z1f1P\(<2 x float> %p\) \{
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"
$_Z1f1P = comdat any
define linkonce_odr void @_Z1f1P(<2 x float> %p) comdat { ret void }
