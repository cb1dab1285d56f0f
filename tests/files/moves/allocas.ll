; passes: move-allocas<to=5;function=f>
; llvm: 15-21
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
define void @f(i32 %count) !dbg !3 {
  %a = alloca i64, align 16
  %b = alloca ptr
  %unused = alloca i8, i32 %count
  call void @llvm.lifetime.start.p0(i64 8, ptr %a)
  call void @llvm.dbg.declare(metadata ptr %a, metadata !4, metadata !DIExpression()), !dbg !5
  store ptr %a, ptr %b
  ret void
}
define void @g() {
  %stays = alloca i8
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "p", scope: !3, file: !1)
!5 = !DILocation(line: 7, scope: !3)
