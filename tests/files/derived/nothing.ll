; what: the runtime's own constants have no mark
; passes: split-derived-pointers<julia;complete>
; llvm: 15-
; has: %either.base = select
@jl_nothing = external constant ptr

define i64 @f(ptr addrspace(10) %object, i1 %c) {
  %nothing = load ptr, ptr @jl_nothing
  %first = addrspacecast ptr %nothing to ptr addrspace(11)
  %second = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)
  %either = select i1 %c, ptr addrspace(11) %first, ptr addrspace(11) %second
  %value = load i64, ptr addrspace(11) %either
  ret i64 %value
}
