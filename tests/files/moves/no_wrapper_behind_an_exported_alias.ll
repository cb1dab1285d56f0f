; passes: move-params<to=1;declarations>
; llvm: 15-
; refuse: declarations of its alias
@other = alias void (ptr), ptr @f
define void @f(ptr %p) { ret void }
