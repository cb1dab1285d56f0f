; what: a call whose signature comes to match is direct, and needs a location
; passes: move-params<to=1;address-taken=move>
; llvm: 15-
; has: call void @callee\(ptr addrspace\(1\) null\), !dbg
define void @callee(ptr %p) !dbg !4 { ret void }
define void @caller() !dbg !5 {
  call void @callee(ptr addrspace(1) null)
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
