; passes: retarget<triple=aarch64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: `va_list`
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"
%struct.__va_list_tag = type { i32, i32, ptr, ptr }
define ptr @f(ptr %list) {
  %area = getelementptr %struct.__va_list_tag, ptr %list, i32 0, i32 2
  ret ptr %area
}
