; A kernel chooses between its by-reference argument and a local value. GPUCompiler copies the argument to the stack,
; so no device pointer turns generic.
; passes: move-params<to=1;function=k;index=1>,narrow-addrspaces<generic=0>
; llvm: 17-
; lacks: addrspacecast
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-n8:16:32"

define internal void @defaults(ptr sret([8 x float]) %to) noinline {
  store [8 x float] zeroinitializer, ptr %to
  ret void
}

define void @k(ptr addrspace(1) %out, ptr readonly %given, i32 %thread) {
  %own = alloca [8 x float]
  call void @defaults(ptr sret([8 x float]) %own)
  %inside = icmp ult i32 %thread, 8
  %either = select i1 %inside, ptr %given, ptr %own
  %i = and i32 %thread, 7
  %cell = getelementptr inbounds float, ptr %either, i32 %i
  %x = load float, ptr %cell
  store float %x, ptr addrspace(1) %out
  ret void
}

!julia.kernel = !{!0}
!0 = !{ptr @k}
