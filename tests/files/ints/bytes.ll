; A cast to the byte type needs a pointer, and one from it gives an origin.
; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 23-
; has: %n = bitcast b64 %c to ptr
; has: = inttoptr i64 %q to ptr\n  %b = bitcast ptr
@g = global i8 0
define ptr @f(ptr %p, ptr %slot) {
  %q = getelementptr i8, ptr %p, i64 4
  %b = bitcast ptr %q to b64
  store b64 %b, ptr %slot
  %a = alloca i8
  %c = bitcast ptr %a to b64
  store b64 %c, ptr %slot
  %n = bitcast b64 %c to ptr
  store i8 0, ptr %n
  ret ptr %n
}
