; RISC-V extends every `i32`, and the name tells what AArch64 left unsaid.
; passes: retarget<triple=riscv64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; has: declare noundef i8 @_Z1fsth\(i16 signext, i16 zeroext, i8 zeroext\)
; has: declare noundef signext i32 @g\(i32 noundef signext, i1 zeroext\)
target datalayout = "e-i64:64-i128:128"
target triple = "aarch64-unknown-linux-gnu"
declare noundef i8 @_Z1fsth(i16, i16, i8)
declare noundef i32 @g(i32 noundef, i1)
