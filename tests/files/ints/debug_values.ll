; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
declare void @llvm.dbg.value(metadata, metadata, metadata)
define i8 @f(ptr %p) !dbg !3 {
  call void @llvm.dbg.value(metadata ptr %p, metadata !4, metadata !DIExpression()), !dbg !5
  %next = getelementptr i8, ptr %p, i64 1, !dbg !5
  call void @llvm.dbg.value(metadata ptr %next, metadata !4, metadata !DIExpression()), !dbg !5
  %byte = load i8, ptr %next, !dbg !5
  ret i8 %byte
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "p", scope: !3, file: !1)
!5 = !DILocation(line: 7, scope: !3)
