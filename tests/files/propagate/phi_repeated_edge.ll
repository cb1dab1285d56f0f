; passes: propagate-julia-addrspaces
; llvm: 15-
define i64 @f(ptr %p, i1 %b) {
entry:
  %x = bitcast ptr %p to ptr
  %c = addrspacecast ptr %x to ptr addrspace(11)
  br i1 %b, label %o, label %o
o:
  %r = phi ptr addrspace(11) [ %c, %entry ], [ %c, %entry ]
  %v = load i64, ptr addrspace(11) %r
  ret i64 %v
}
