; passes: move-params<to=1>
; llvm: 15-
; refuse: `swifterror` slot
define void @f(ptr %p) { ret void }
define void @g() { %s = alloca swifterror ptr
call void @f(ptr swifterror %s)
ret void }
