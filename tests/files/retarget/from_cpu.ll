; Stack slots, variables and copies get their own space behind a cast.
; passes: retarget<triple=spirv64;keep-signatures>
; llvm: 15-
; has: @big = addrspace\(1\) global
; has: @llvm.used = appending addrspace\(1\) global \[2 x ptr\] \[ptr addrspacecast \(ptr addrspace\(1\) @big to ptr\), ptr @first\]
; has: define spir_func i64 @first\(ptr byval\(%Big\) align 8 %copy\) \{
; has: %one = call spir_func i64 @first\(ptr byval\(%Big\) align 8 %own\)
; has: %other = call spir_func i64 @first\(ptr byval\(%Big\) align 8 %1\)
; has: memcpy.p0.p4
; lacks: ssp
target datalayout = "e-i64:64"
target triple = "x86_64-unknown-linux-gnu"
%Big = type { [8 x i64] }
@big = global %Big zeroinitializer
@llvm.used = appending global [2 x ptr] [ptr @big, ptr @first], section "llvm.metadata"
define i64 @first(ptr byval(%Big) align 8 %copy) sspstrong {
  %value = load i64, ptr %copy
  ret i64 %value
}
define i64 @both() {
  %own = alloca %Big
  %one = call i64 @first(ptr byval(%Big) align 8 %own)
  %other = call i64 @first(ptr byval(%Big) align 8 @big)
  ret i64 %other
}
