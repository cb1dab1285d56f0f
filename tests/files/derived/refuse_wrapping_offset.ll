; what: the sum may wrap around in 32 bits, and would not in 64
; passes: split-derived-pointers<spaces=0;through-casts;complete>
; llvm: 15-
; refuse: changes the width of an offset
target datalayout = "e-p3:32:32"

define ptr @f(ptr addrspace(3) %local, ptr %generic, i32 %i, i1 %c) {
  %element = getelementptr i8, ptr addrspace(3) %local, i32 %i
  %wide = addrspacecast ptr addrspace(3) %element to ptr
  %either = select i1 %c, ptr %generic, ptr %wide
  ret ptr %either
}
