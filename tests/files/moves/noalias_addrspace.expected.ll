define i32 @f() {
  %a = alloca i32, align 4, addrspace(5)
  %a.cast = addrspacecast ptr addrspace(5) %a to ptr
  %v = atomicrmw add ptr %a.cast, i32 1 seq_cst, align 4
  ret i32 %v
}
