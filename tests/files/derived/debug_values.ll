; what: a debug value names the new pointer and comes after it, also where nothing else needs that pointer
; passes: split-derived-pointers<complete>
; llvm: 15-
; has: %at = getelementptr i8, ptr addrspace\(1\) %object, i64 %at.offset.*\n.*dbg.value\((metadata )?ptr addrspace\(1\) %at,
; has: dbg.value\((metadata )?ptr addrspace\(1\) %next,
declare void @llvm.dbg.value(metadata, metadata, metadata)

define void @f(ptr addrspace(1) %object, i1 %c) !dbg !3 {
entry:
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %object, %entry ], [ %next, %loop ]
  call void @llvm.dbg.value(metadata ptr addrspace(1) %at, metadata !4, metadata !DIExpression()), !dbg !5
  %next = getelementptr i8, ptr addrspace(1) %at, i64 8, !dbg !5
  call void @llvm.dbg.value(metadata ptr addrspace(1) %next, metadata !4, metadata !DIExpression()), !dbg !5
  br i1 %c, label %loop, label %done
done:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "walk.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "at", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
