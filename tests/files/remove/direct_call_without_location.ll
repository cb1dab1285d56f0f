; what: a call that becomes direct must still verify
; passes: remove-julia-addrspaces
; llvm: 17-
; has: DILocation\(line: 0
; has: call void @callee\(\), !dbg
; lacks: addrspace\(
define void @callee() !dbg !4 { ret void }
define void @caller() !dbg !5 {
  %p = addrspacecast ptr @callee to ptr addrspace(10)
  call addrspace(10) void %p()
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "callee", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "caller", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
