; what: without the round trip the calls are direct: one needs a location, and the other must stay hidden
; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-
; has: call void @callee\(\), !dbg
; has: call void %\d\(\) \[ "ptrauth"
define void @callee() !dbg !4 { ret void }
define void @caller() !dbg !5 {
  %number = ptrtoint ptr @callee to i64
  %again = inttoptr i64 %number to ptr
  call void %again()
  call void %again() [ "ptrauth"(i32 0, i64 0) ]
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
