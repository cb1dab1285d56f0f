declare void @llvm.dbg.value(metadata, metadata, metadata) #0
define i8 @f(i64 %p) !dbg !3 {
  call void @llvm.dbg.value(metadata i64 %p, metadata !6, metadata !DIExpression()), !dbg !7
  %next = add i64 %p, 1, !dbg !7
  call void @llvm.dbg.value(metadata i64 %next, metadata !6, metadata !DIExpression()), !dbg !7
  %1 = inttoptr i64 %next to ptr, !dbg !7
  %byte = load i8, ptr %1, align 1, !dbg !7
  ret i8 %byte
}
attributes #0 = { nocallback nofree nosync nounwind readnone speculatable willreturn }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: null, file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocalVariable(name: "p", scope: !3, file: !1)
!7 = !DILocation(line: 7, scope: !3)
