; passes: propagate-julia-addrspaces
; llvm: 15-15
define i64 @f(i8* %p, i1 %b) {
entry:
  %x = bitcast i8* %p to i64*
  %c = addrspacecast i64* %x to i64 addrspace(11)*
  br i1 %b, label %o, label %o
o:
  %r = phi i64 addrspace(11)* [ %c, %entry ], [ %c, %entry ]
  %v = load i64, i64 addrspace(11)* %r
  ret i64 %v
}
