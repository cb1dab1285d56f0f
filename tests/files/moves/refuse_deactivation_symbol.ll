; passes: move-globals<to=1>
; llvm: 22-
; refuse: must name it directly
@ds = external global i8
declare void @f()
@p = global ptr ptrauth (ptr @f, i32 0, i64 0, ptr null, ptr @ds)
