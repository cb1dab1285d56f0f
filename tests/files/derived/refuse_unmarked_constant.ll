; what: without Julia's mark, the variable may hold any address
; passes: split-derived-pointers<julia;complete>
; llvm: 15-
; refuse: merges tracked pointers with untracked ones
@address = global ptr null

define i64 @f(ptr addrspace(10) %object, i1 %c) {
  %unknown = load ptr, ptr @address
  %first = addrspacecast ptr %unknown to ptr addrspace(11)
  %second = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)
  %either = select i1 %c, ptr addrspace(11) %first, ptr addrspace(11) %second
  %value = load i64, ptr addrspace(11) %either
  ret i64 %value
}
