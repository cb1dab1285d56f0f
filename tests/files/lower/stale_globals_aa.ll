; GlobalsAA notes that @pick writes nothing. If that note outlived lowering, the slots for its result would count as unwritten.
; passes: require<globals-aa>,lower-generic-pointers<logical>,gvn
; llvm: 15-
; prints: 42
; lacks: undef|poison
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@cell = internal addrspace(1) global i32 0
@choice = internal addrspace(1) global i1 true
@format = constant [3 x i8] c"%d\00"

declare i32 @printf(ptr, ...)

define internal ptr addrspace(4) @pick(i1 %c, ptr addrspace(4) %a, ptr addrspace(4) %b) noinline {
  %p = select i1 %c, ptr addrspace(4) %a, ptr addrspace(4) %b
  ret ptr addrspace(4) %p
}

define i32 @main() {
  %own = alloca i32
  store i32 1, ptr %own
  %c = load volatile i1, ptr addrspace(1) @choice
  %generic = addrspacecast ptr %own to ptr addrspace(4)
  %p = call ptr addrspace(4) @pick(i1 %c, ptr addrspace(4) %generic, ptr addrspace(4) addrspacecast (ptr addrspace(1) @cell to ptr addrspace(4)))
  store i32 42, ptr addrspace(4) %p
  %value = load i32, ptr %own
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  ret i32 0
}
