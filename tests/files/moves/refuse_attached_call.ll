; passes: move-params<to=1;address-taken=move>
; llvm: 15-15
; refuse: clang.arc.attachedcall
define i8* @objc_retainAutoreleasedReturnValue(i8* %p) { ret i8* %p }
declare i8* @h()
define void @g() { %x = call i8* @h() ["clang.arc.attachedcall"(i8* (i8*)* @objc_retainAutoreleasedReturnValue)]
ret void }
