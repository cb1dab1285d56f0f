; SPIR-V links a call only to a definition of the same type.
; passes: retarget<triple=spir64>
; llvm: 15-
; has: define spir_func i32 @sum\(i32 noundef %a, i32 noundef %b\)
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
define i32 @sum(i32 noundef %a, i32 noundef %b) {
  %sum = add i32 %a, %b
  ret i32 %sum
}
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
