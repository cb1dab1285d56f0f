; The function works on its own copy, so nothing that it does sees another space.
; passes: move-params<to=1;function=f;copy>
; llvm: 15-
; prints: 7 5
; has: @f\(ptr addrspace\(1\)
; has: alloca \[4 x i8\]

@format = constant [6 x i8] c"%d %d\00"

define internal i32 @f(ptr align 4 dereferenceable(4) %given) {
  %old = load i32, ptr %given
  %new = add i32 %old, 2
  store i32 %new, ptr %given
  %result = load i32, ptr %given
  ret i32 %result
}

define i32 @main() {
  %own = alloca i32
  store i32 5, ptr %own
  %result = call i32 @f(ptr %own)
  %after = load i32, ptr %own
  call i32 (ptr, ...) @printf(ptr @format, i32 %result, i32 %after)
  ret i32 0
}

declare i32 @printf(ptr, ...)
