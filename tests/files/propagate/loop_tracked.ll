; passes: propagate-julia-addrspaces
; llvm: 15-
define i64 @f(ptr addrspace(10) %p, i1 %b) {
entry:
  %c = addrspacecast ptr addrspace(10) %p to ptr addrspace(11)
  br label %l
l:
  %r = phi ptr addrspace(11) [ %c, %entry ], [ %n, %l ]
  %n = getelementptr i64, ptr addrspace(11) %r, i64 1
  br i1 %b, label %l, label %o
o:
  %v = load i64, ptr addrspace(11) %r
  ret i64 %v
}
