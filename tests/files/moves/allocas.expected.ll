declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #0
declare void @llvm.dbg.declare(metadata, metadata, metadata) #1
define void @f(i32 %count) !dbg !3 {
  %a = alloca i64, align 16, addrspace(5)
  %b = alloca ptr, align 8, addrspace(5)
  %unused = alloca i8, i32 %count, align 1, addrspace(5)
  %a.cast = addrspacecast ptr addrspace(5) %a to ptr
  %b.cast = addrspacecast ptr addrspace(5) %b to ptr
  call void @llvm.lifetime.start.p5(i64 8, ptr addrspace(5) %a)
  call void @llvm.dbg.declare(metadata ptr addrspace(5) %a, metadata !7, metadata !DIExpression()), !dbg !6
  store ptr %a.cast, ptr %b.cast, align 8
  ret void
}
define void @g() {
  %stays = alloca i8, align 1
  ret void
}
declare void @llvm.lifetime.start.p5(i64 immarg, ptr addrspace(5) nocapture) #0
attributes #0 = { argmemonly nocallback nofree nosync nounwind willreturn }
attributes #1 = { nocallback nofree nosync nounwind readnone speculatable willreturn }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", scope: null, file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocation(line: 7, scope: !3)
!7 = !DILocalVariable(name: "p", scope: !3, file: !1)
