; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64>
; llvm: 17-
; refuse: only Windows has
target triple = "x86_64-pc-windows-msvc"
$table = comdat largest
@table = linkonce_odr constant i32 0, comdat
