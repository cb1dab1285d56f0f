define void @f() {
  %a = alloca ptr, align 8, addrspace(5)
  %a.cast = addrspacecast ptr addrspace(5) %a to ptr
  %a.cast.int = ptrtoint ptr %a.cast to i64
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %a)
  store i64 %a.cast.int, ptr %a.cast, align 8
  call void @llvm.lifetime.end.p5(ptr addrspace(5) %a)
  ret void
}
declare void @llvm.lifetime.end.p0(ptr captures(none)) #0
declare void @llvm.lifetime.start.p0(ptr captures(none)) #0
declare void @llvm.lifetime.end.p5(ptr addrspace(5) captures(none)) #0
declare void @llvm.lifetime.start.p5(ptr addrspace(5) captures(none)) #0
attributes #0 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
