; what: with typed pointers a function's own type changes too
; passes: move-params<to=1;address-taken=move>,move-globals<to=2>
; llvm: 15-15
@callback = global void (i32*)* @set
@label = global i8* blockaddress(@set, %end)
@wrapped = global void (i32*)* no_cfi @set
@cell = global [2 x i32] zeroinitializer
define void @set(i32* %p) {
entry:
  store i32 1, i32* %p
  br label %end
end:
  ret void
}
define void @caller() {
  call void @set(i32* getelementptr ([2 x i32], [2 x i32]* @cell, i64 0, i64 1))
  ret void
}
!kernels = !{!0}
!0 = !{void (i32*)* @set}
