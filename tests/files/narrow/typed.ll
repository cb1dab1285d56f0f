; Pointees stay, through a cast and recursion.
; passes: narrow-addrspaces<complete>
; llvm: 15-15
; has: store i32 0, i32 addrspace\(1\)\* %word
; lacks: addrspace\(4\)
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define internal void @clear(i8 addrspace(4)* %p, i1 %again) {
  %word = bitcast i8 addrspace(4)* %p to i32 addrspace(4)*
  store i32 0, i32 addrspace(4)* %word
  br i1 %again, label %more, label %done
more:
  call void @clear(i8 addrspace(4)* %p, i1 false)
  br label %done
done:
  ret void
}
define spir_kernel void @k(float addrspace(1)* %global) {
  %g = addrspacecast float addrspace(1)* %global to i8 addrspace(4)*
  call void @clear(i8 addrspace(4)* %g, i1 true)
  ret void
}
