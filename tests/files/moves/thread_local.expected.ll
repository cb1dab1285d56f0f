@counter = thread_local addrspace(1) global i32 0
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #0
define i32 @f() {
  %address = call ptr addrspace(1) @llvm.threadlocal.address.p1(ptr addrspace(1) @counter)
  %address.cast = addrspacecast ptr addrspace(1) %address to ptr
  %value = load i32, ptr %address.cast, align 4
  ret i32 %value
}
declare nonnull ptr addrspace(1) @llvm.threadlocal.address.p1(ptr addrspace(1) nonnull) #0
attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
