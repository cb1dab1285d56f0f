; `noundef` does not count against the type that the source has.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: nothing proves that its argument 0
target datalayout = "e-i64:64-i128:128"
target triple = "x86_64-unknown-linux-gnu"
declare !dbg !2 void @f(i64 noundef)
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DISubprogram(name: "f", type: !DISubroutineType(types: !{null, !4}), spFlags: DISPFlagOptimized)
!3 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!4 = !DIBasicType(name: "complex", size: 64, encoding: DW_ATE_complex_float)
@user = addrspace(0) global ptr @f
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
