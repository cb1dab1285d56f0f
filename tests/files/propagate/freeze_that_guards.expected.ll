define i8 @f(ptr %p, ptr addrspace(11) %ok) {
  %f.lifted = freeze ptr %p
  %1 = addrspacecast ptr %f.lifted to ptr addrspace(11)
  %f = freeze ptr addrspace(11) %1
  %e = icmp eq ptr addrspace(11) %f, %ok
  br i1 %e, label %y, label %n
y:
  %v = load i8, ptr %f.lifted, align 1
  ret i8 %v
n:
  ret i8 0
}
