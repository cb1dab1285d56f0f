; passes: propagate-julia-addrspaces
; llvm: 15-
define i64 @f(ptr %p, i1 %b) {
entry:
  %c = addrspacecast ptr %p to ptr addrspace(10)
  br label %l
l:
  %h = phi ptr addrspace(10) [ %c, %entry ], [ %n, %l ]
  %r = addrspacecast ptr addrspace(10) %h to ptr addrspace(11)
  %n = addrspacecast ptr addrspace(11) %r to ptr addrspace(10)
  br i1 %b, label %l, label %o
o:
  %v = load i64, ptr addrspace(11) %r
  ret i64 %v
}
