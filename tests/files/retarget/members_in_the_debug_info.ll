; It shows that the byte is a member, and that the class may be copied.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; has: \{ i64, i8 \} @_Z1fv\(\)
target datalayout = "e-i64:64"
target triple = "spir64"
%S = type { i64, i8 }
declare !dbg !2 spir_func void @_Z1fv(ptr sret(%S) align 8)
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DISubprogram(name: "f", type: !DISubroutineType(types: !{!4}), spFlags: DISPFlagOptimized)
!3 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!4 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 128, flags: DIFlagTypePassByValue, elements: !{!5, !6})
!5 = !DIDerivedType(tag: DW_TAG_member, name: "size", baseType: !3, size: 64)
!6 = !DIDerivedType(tag: DW_TAG_member, name: "order", baseType: !7, size: 8, offset: 64)
!7 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
@user = addrspace(1) global ptr @_Z1fv
!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.7"}
