; passes: retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>
; llvm: 17-
; lacks: DIFlagAllCallsDescribed
; has: DILocalVariable\(name: "out"
; lacks: (?s)name: "k".*name: "k"
; has: @"k_\$_tile" =
; llc: -mcpu=sm_80
target triple = "spir64"
@k.tile = internal addrspace(3) global i32 undef, !dbg !10
declare spir_func void @elsewhere()
declare void @llvm.dbg.value(metadata, metadata, metadata)
define spir_kernel void @k(ptr addrspace(1) %out) !dbg !3 {
  call void @llvm.dbg.value(metadata ptr addrspace(1) %out, metadata !6, metadata !DIExpression()), !dbg !8
  call spir_func void @elsewhere(), !dbg !8
  store i32 1, ptr addrspace(3) @k.tile, !dbg !8
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, emissionKind: FullDebug, globals: !{!10})
!1 = !DIFile(filename: "k.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !4, flags: DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!6})
!4 = !DISubroutineType(types: !{null})
!6 = !DILocalVariable(name: "out", arg: 1, scope: !3, file: !1, line: 1, type: !7)
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!8 = !DILocation(line: 2, scope: !9)
!9 = distinct !DILexicalBlock(scope: !3, file: !1, line: 2)
!10 = !DIGlobalVariableExpression(var: !11, expr: !DIExpression())
!11 = distinct !DIGlobalVariable(name: "tile", scope: !0, file: !1, line: 1, type: !7, isLocal: true, isDefinition: true)
