@callback = addrspace(2) global void (i32*)* bitcast (void (i32 addrspace(1)*)* @set to void (i32*)*)
@label = addrspace(2) global i8* blockaddress(@set, %end)
@wrapped = addrspace(2) global void (i32*)* bitcast (void (i32 addrspace(1)*)* no_cfi @set to void (i32*)*)
@cell = addrspace(2) global [2 x i32] zeroinitializer
define void @set(i32 addrspace(1)* %p) {
entry:
  %p.cast = addrspacecast i32 addrspace(1)* %p to i32*
  store i32 1, i32* %p.cast, align 4
  br label %end
end:
  ret void
}
define void @caller() {
  %1 = addrspacecast i32* getelementptr inbounds ([2 x i32], [2 x i32]* addrspacecast ([2 x i32] addrspace(2)* @cell to [2 x i32]*), i64 0, i64 1) to i32 addrspace(1)*
  call void @set(i32 addrspace(1)* %1)
  ret void
}
!kernels = !{!0}
!0 = !{void (i32 addrspace(1)*)* @set}
