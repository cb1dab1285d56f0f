; what: a vector of wider pointers needs more alignment than an argument may have
; passes: remap-addrspaces<2=1;force>
; llvm: 15-18
; refuse: whose alignment is too large
target datalayout = "p2:32:32"
define void @f(ptr %callee) {
  call void %callee(<4096 x ptr addrspace(2)> zeroinitializer)
  ret void
}
