; All uses but direct calls, a block's address and `llvm.used` go to a wrapper with the old signature.
; passes: move-params<to=3;function=bump>,move-params<to=3;function=bump*>
; llvm: 15-
; has: @table = constant \[3 x ptr\] \[ptr @bump.as0, ptr no_cfi @bump.as0, ptr blockaddress\(@bump, %done\)\]
; has: @llvm.used = appending global \[1 x ptr\] \[ptr @bump\]
; has: @other = alias .*, ptr @bump.as0
; has: define void @bump\(ptr addrspace\(3\) %cell, i8 signext %by\)
; has: call void @bump\(ptr addrspace\(3\) %\d+, i8 signext 1\)
; has: call void @other\(ptr %cell, i8 signext 2\)
; has: call void @keep\(ptr @bump.as0\)
; has: call void %unknown\(ptr %cell, i8 signext 3\)\n
; has: define linkonce_odr void @bump.as0\(ptr %cell, i8 signext %by\) #\d !type !\d \{\n.*addrspacecast ptr %cell.*\n  tail call void @bump\(ptr addrspace\(3\) %1, i8 signext %by\)
; lacks: as0\.as0
@table = constant [3 x ptr] [ptr @bump, ptr no_cfi @bump, ptr blockaddress(@bump, %done)]
@llvm.used = appending global [1 x ptr] [ptr @bump], section "llvm.metadata"
@other = alias void (ptr, i8), ptr @bump
declare void @keep(ptr)
define void @bump(ptr %cell, i8 signext %by) !type !0 {
  store i8 %by, ptr %cell
  br label %done
done:
  ret void
}
define void @user(ptr %cell, ptr %unknown) {
  call void @bump(ptr %cell, i8 signext 1)
  call void @other(ptr %cell, i8 signext 2)
  call void @keep(ptr @bump)
  call void %unknown(ptr %cell, i8 signext 3), !callees !1
  ret void
}
!0 = !{i64 0, !"bumper"}
!1 = !{ptr @bump}
