define i8 @f(i64 %a) {
  %n = getelementptr i8, ptr addrspace(11) null, i64 %a
  store i8 1, ptr addrspace(11) %n, align 1
  %v = load i8, ptr addrspace(11) %n, align 1
  ret i8 %v
}
