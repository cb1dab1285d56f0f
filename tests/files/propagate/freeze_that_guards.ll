; what: the comparison and the load must see one value
; passes: propagate-julia-addrspaces
; llvm: 15-
define i8 @f(ptr %p, ptr addrspace(11) %ok) {
 %c = addrspacecast ptr %p to ptr addrspace(11)
 %f = freeze ptr addrspace(11) %c
 %e = icmp eq ptr addrspace(11) %f, %ok
 br i1 %e, label %y, label %n
y: %v = load i8, ptr addrspace(11) %f
 ret i8 %v
n: ret i8 0 }
