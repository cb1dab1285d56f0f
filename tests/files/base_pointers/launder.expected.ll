declare ptr addrspace(1) @llvm.launder.invariant.group.p1(ptr addrspace(1)) #0
define ptr addrspace(1) @f(ptr addrspace(1) %a) gc "statepoint-example" {
entry:
  %d = getelementptr i8, ptr addrspace(1) %a, i64 8
  %r = call ptr addrspace(1) @llvm.launder.invariant.group.p1(ptr addrspace(1) %d)
  ret ptr addrspace(1) %a
}
attributes #0 = { inaccessiblememonly nocallback nofree nosync nounwind speculatable willreturn }
