; passes: narrow-addrspaces
; llvm: 17-
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global i32 undef
@table = addrspace(4) global i32 0

declare i1 @llvm.nvvm.isspacep.global(ptr)
declare i1 @llvm.nvvm.isspacep.local(ptr)
declare i1 @llvm.nvvm.isspacep.const(ptr)
declare i1 @llvm.nvvm.isspacep.shared(ptr)
declare i1 @llvm.nvvm.isspacep.shared.cluster(ptr)
declare void @answers(...)

define void @f(ptr addrspace(1) %buffer, ptr addrspace(7) %of_any_group) {
  %slot = alloca i32
  %global = addrspacecast ptr addrspace(1) %buffer to ptr
  %cluster = addrspacecast ptr addrspace(7) %of_any_group to ptr
  %unless_null = call i1 @llvm.nvvm.isspacep.global(ptr %global)
  %stack = call i1 @llvm.nvvm.isspacep.local(ptr %slot)
  %stack_is_shared = call i1 @llvm.nvvm.isspacep.shared(ptr %slot)
  %constant = call i1 @llvm.nvvm.isspacep.const(ptr addrspacecast (ptr addrspace(4) @table to ptr))
  %inside = call i1 @llvm.nvvm.isspacep.shared.cluster(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  %open = call i1 @llvm.nvvm.isspacep.shared(ptr %cluster)
  call void (...) @answers(i1 %unless_null, i1 %stack, i1 %stack_is_shared, i1 %constant, i1 %inside, i1 %open)
  ret void
}
