; what: borrowed pointers and stack slots are split without ever becoming tracked
; passes: split-derived-pointers<julia;complete>
; llvm: 15-
declare void @use(ptr addrspace(11), ptr addrspace(11))

define void @f(ptr addrspace(11) %borrowed, i1 noundef %c) {
  %first = alloca [2 x i64]
  %second = alloca [2 x i64]
  %field = getelementptr i64, ptr addrspace(11) %borrowed, i64 1
  %in_argument = select i1 %c, ptr addrspace(11) %field, ptr addrspace(11) %borrowed
  %one = addrspacecast ptr %first to ptr addrspace(11)
  %other = addrspacecast ptr %second to ptr addrspace(11)
  %on_stack = select i1 %c, ptr addrspace(11) %one, ptr addrspace(11) %other
  call void @use(ptr addrspace(11) %in_argument, ptr addrspace(11) %on_stack)
  ret void
}
