; It lists no member for the `i32`, so that is a bit-field without a name, even in OpenCL.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64-i128:128>
; llvm: 15-
; refuse: the IR does not show what it holds
target datalayout = "e-i64:64"
target triple = "spir64"
%S = type { i64, i32 }
declare !dbg !2 spir_func void @f(ptr sret(%S) align 8)
!llvm.module.flags = !{!1}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DISubprogram(name: "f", type: !DISubroutineType(types: !{!4}), spFlags: DISPFlagOptimized)
!3 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!4 = !DICompositeType(tag: DW_TAG_structure_type, name: "S", size: 128, flags: DIFlagTypePassByValue, elements: !{!5})
!5 = !DIDerivedType(tag: DW_TAG_member, name: "size", baseType: !3, size: 64)
@user = addrspace(1) global ptr @f
