; passes: propagate-julia-addrspaces
; llvm: 15-
define i64 @f(ptr %p, i1 %b) {
entry:
  %c = addrspacecast ptr %p to ptr addrspace(11)
  br label %l
l:
  %h = phi ptr addrspace(11) [ %c, %entry ], [ %r, %l ]
  %r = getelementptr i64, ptr addrspace(11) %h, i64 1
  br i1 %b, label %l, label %o
o:
  %v = load i64, ptr addrspace(11) %r
  ret i64 %v
}
