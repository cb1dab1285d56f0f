; what: without the cast LLVM knows that the global is not null
; passes: remove-julia-addrspaces
; llvm: 15-16
; refuse: might fold to null
@g = global i8 0
@a = alias i8, i8* select (i1 icmp eq (i8 addrspace(10)* addrspacecast (i8* @g to i8 addrspace(10)*), i8 addrspace(10)* null), i8* @g, i8* null)
