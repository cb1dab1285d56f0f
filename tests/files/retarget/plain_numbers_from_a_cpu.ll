; Unused parameters lose `noundef`, and both targets pass a class with a destructor by its address.
; passes: retarget<triple=aarch64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; has: aarch64
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"
declare noundef i32 @_Z3get1S(ptr noundef)
define i32 @last(i32 %a, i32 %b, i32 noundef %c) {
  %value = call i32 @_Z3get1S(ptr null)
  ret i32 %c
}
