; A debugger cannot follow DW_OP_xderef there.
; passes: retarget<triple=x86_64-unknown-linux-gnu;layout=e-i64:64>
; llvm: 15-
; has: name: "p"
; lacks: xderef|dwarfAddressSpace
; llc: -O0
target datalayout = "e-i64:64-G1"
target triple = "spir64"
@count = addrspace(1) global i32 0, !dbg !7
declare void @llvm.dbg.declare(metadata, metadata, metadata)
define spir_func void @f() !dbg !3 {
  %p = alloca ptr addrspace(3)
  call void @llvm.dbg.declare(metadata ptr %p, metadata !4, metadata !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef)), !dbg !6
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.ident = !{!10}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug, globals: !{!7})
!1 = !DIFile(filename: "a.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "p", scope: !3, type: !5)
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, dwarfAddressSpace: 3)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!8 = distinct !DIGlobalVariable(name: "count", scope: !0, type: !9, isDefinition: true)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !{!"clang version 22.1.0"}
