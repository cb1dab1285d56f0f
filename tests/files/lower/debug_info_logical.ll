; passes: lower-generic-pointers<logical>
; llvm: 15-
; lacks: addrspace\(4\)|inttoptr
; has: store i32 0, ptr addrspace\(3\) %\S+, align 4, !dbg
; has: phi i32
; lacks: dbg.value\((metadata )?i64 %
target triple = "spir64"

target datalayout = "e-i64:64-G1"

declare void @llvm.dbg.value(metadata, metadata, metadata)
@v = addrspace(3) global [2 x i32] undef

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) !dbg !3 {
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  call void @llvm.dbg.value(metadata ptr addrspace(4) %p, metadata !5, metadata !DIExpression()), !dbg !4
  store i32 0, ptr addrspace(4) %p, !dbg !4
  call void @llvm.dbg.value(metadata ptr addrspace(4) getelementptr (i32, ptr addrspace(4) addrspacecast (ptr addrspace(3) @v to ptr addrspace(4)), i64 1), metadata !5, metadata !DIExpression()), !dbg !4
  %value = load i32, ptr addrspace(4) %p, !dbg !4
  call void @llvm.dbg.value(metadata i32 %value, metadata !5, metadata !DIExpression()), !dbg !4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DILocalVariable(name: "p", scope: !3, type: !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed))
