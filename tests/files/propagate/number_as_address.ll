; what: in space 0 this access would be undefined
; passes: propagate-julia-addrspaces
; llvm: 15-
define i8 @f(i64 %a) {
 %n = getelementptr i8, ptr addrspace(11) null, i64 %a
 store i8 1, ptr addrspace(11) %n
 %v = load i8, ptr addrspace(11) %n
 ret i8 %v }
