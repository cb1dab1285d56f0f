; x86-64 passes an empty struct as nothing, and SPIR does not.
; passes: retarget<triple=spir64>
; llvm: 15-
; refuse: it takes and gives no empty struct
target triple = "x86_64-unknown-linux-gnu"

%struct.empty = type {}

define void @caller() {
  %nothing = alloca %struct.empty
  call void @callee(i32 noundef 1)
  ret void
}

declare void @callee(i32 noundef)
