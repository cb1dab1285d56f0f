; passes: lower-generic-pointers
; llvm: 15-
; has: %i = phi i64 \[ 0, %entry \], \[ %next, %\d+ \]
target triple = "spir64"

target datalayout = "e-i64:64-G1"

define spir_kernel void @k(ptr addrspace(1) %buffer, ptr addrspace(3) %tile, i1 %c) {
entry:
  %g = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %l = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %p = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ], [ %next, %loop ]
  store i32 0, ptr addrspace(4) %p
  %next = load i64, ptr addrspace(4) %p
  switch i64 %next, label %end [ i64 1, label %loop
                                 i64 2, label %loop ]
end:
  ret void
}
