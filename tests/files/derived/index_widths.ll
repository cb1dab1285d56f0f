; what: each space has its own index width, and an offset that stays in its object crosses a cast
; passes: split-derived-pointers<spaces=0-3;through-casts;complete>
; llvm: 15-
target datalayout = "e-p3:32:32"

define ptr @f(ptr addrspace(3) %local, ptr %generic, i64 %i, i1 noundef %c) {
  %element = getelementptr inbounds i32, ptr addrspace(3) %local, i64 %i
  %near = select i1 %c, ptr addrspace(3) %element, ptr addrspace(3) %local
  %wide = addrspacecast ptr addrspace(3) %near to ptr
  %either = select i1 %c, ptr %generic, ptr %wide
  ret ptr %either
}
