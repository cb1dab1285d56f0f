target triple = "nvptx64-nvidia-cuda"
@tile = internal addrspace(3) global i32 undef
@table = addrspace(4) global i32 0
declare i1 @llvm.nvvm.isspacep.shared(ptr nocapture) #0
declare void @answers(...)
define void @f(ptr addrspace(1) %buffer, ptr addrspace(7) %of_any_group) {
  %slot = alloca i32, align 4
  %cluster = addrspacecast ptr addrspace(7) %of_any_group to ptr
  %1 = icmp ne ptr addrspace(1) %buffer, null
  %open = call i1 @llvm.nvvm.isspacep.shared(ptr %cluster)
  call void (...) @answers(i1 %1, i1 true, i1 false, i1 true, i1 true, i1 %open)
  ret void
}
attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
