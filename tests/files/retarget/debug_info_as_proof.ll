; It has the types, and the sign that AArch64 does not show.
; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64-i128:128>
; llvm: 15-
; has: i64 @f\(i16 signext\)
target datalayout = "e-i64:64-i128:128"
target triple = "aarch64-unknown-linux-gnu"
declare !dbg !2 i64 @f(i16)
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DISubprogram(name: "f", type: !DISubroutineType(types: !{!3, !4}), spFlags: DISPFlagOptimized)
!3 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!4 = !DIDerivedType(tag: DW_TAG_typedef, name: "small", baseType: !5)
!5 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
@user = addrspace(0) global ptr @f
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
