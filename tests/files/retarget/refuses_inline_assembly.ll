; It is for one processor.
; passes: retarget<triple=spir64>
; llvm: 15-
; refuse: is inline assembly
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"
define void @f() {
  call void asm "pause", ""()
  ret void
}
