; passes: lower-generic-pointers
; llvm: 15-
; refuse: a `nest` parameter has to stay a pointer
target triple = "spir64"

declare void @llvm.init.trampoline(ptr, ptr, ptr)

define internal void @inner(ptr addrspace(4) nest %frame) {
  store i8 1, ptr addrspace(4) %frame
  ret void
}

define void @outer(ptr %trampoline, ptr %frame) {
  call void @llvm.init.trampoline(ptr %trampoline, ptr @inner, ptr %frame)
  ret void
}
