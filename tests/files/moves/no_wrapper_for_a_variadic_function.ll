; passes: move-params<to=1>
; llvm: 15-
; refuse: variadic
@table = constant ptr @f
define void @f(ptr %p, ...) { ret void }
