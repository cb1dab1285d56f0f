; what: a cast folds to null where null is not allowed
; passes: remove-julia-addrspaces
; llvm: 17-
; refuse: @a is an alias of a cast that might fold to null
@a = alias i8, ptr addrspacecast (ptr addrspace(10) null to ptr)
