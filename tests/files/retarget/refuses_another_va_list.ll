; The processor stays, and the system does not.
; passes: retarget<triple=x86_64-pc-windows-msvc;layout=e-i64:64>
; llvm: 15-
; refuse: has a meaning on the old target alone
target triple = "x86_64-unknown-linux-gnu"
declare void @llvm.va_start(ptr)
define void @f(ptr %list, ...) {
  call void @llvm.va_start(ptr %list)
  ret void
}
