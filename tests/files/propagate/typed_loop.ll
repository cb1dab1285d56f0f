; passes: propagate-julia-addrspaces
; llvm: 15-15
define i64 @f(i64* %p, i1 %b) {
entry:
  %c = addrspacecast i64* %p to i64 addrspace(11)*
  br label %l
l:
  %r = phi i64 addrspace(11)* [ %c, %entry ], [ %n, %l ]
  %n = getelementptr i64, i64 addrspace(11)* %r, i64 1
  br i1 %b, label %l, label %o
o:
  %v = load i64, i64 addrspace(11)* %r
  ret i64 %v
}
