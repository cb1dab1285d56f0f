declare void @use(ptr addrspace(11), ptr addrspace(11))
define void @f(ptr addrspace(11) %borrowed, i1 noundef %c) {
  %first = alloca [2 x i64], align 8
  %second = alloca [2 x i64], align 8
  %in_argument.offset = select i1 %c, i64 8, i64 0
  %in_argument = getelementptr i8, ptr addrspace(11) %borrowed, i64 %in_argument.offset
  %one = addrspacecast ptr %first to ptr addrspace(11)
  %other = addrspacecast ptr %second to ptr addrspace(11)
  %on_stack.data = select i1 %c, ptr %first, ptr %second
  %on_stack = addrspacecast ptr %on_stack.data to ptr addrspace(11)
  call void @use(ptr addrspace(11) %in_argument, ptr addrspace(11) %on_stack)
  ret void
}
