; passes: lower-generic-pointers
; llvm: 15-
; lacks: addrspace\(4\)
; has: %node = type \{ i32, i64 \}
target triple = "spir64"

target datalayout = "e-i64:64-G1"
%node = type { i32, %node addrspace(4)* }
@first = addrspace(1) global %node { i32 1, %node addrspace(4)* addrspacecast (%node addrspace(1)* @first to %node addrspace(4)*) }
@value = addrspace(1) global i32 addrspace(4)* getelementptr (%node, %node addrspace(4)* addrspacecast (%node addrspace(1)* @first to %node addrspace(4)*), i64 1, i32 0)

define i32 @second(%node addrspace(4)* %list) {
  %link = getelementptr %node, %node addrspace(4)* %list, i64 0, i32 1
  %next = load %node addrspace(4)*, %node addrspace(4)* addrspace(4)* %link
  %field = bitcast %node addrspace(4)* %next to i32 addrspace(4)*
  %value = load i32, i32 addrspace(4)* %field
  ret i32 %value
}
