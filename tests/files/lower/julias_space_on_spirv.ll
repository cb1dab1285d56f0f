; A small union's payload is a stack slot or a boxed constant in global memory, both as Julia's space 0 on SPIR-V.
; passes: lower-generic-pointers<generic=0>
; llvm: 17-
; lacks: addrspacecast
; prints: 42
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@box = private unnamed_addr addrspace(1) constant { i64, i32 } { i64 256, i32 30 }, align 16

define internal { ptr, i8 } @produce(ptr %slot, i1 %own, i32 %x) noinline {
entry:
  br i1 %own, label %inline, label %boxed
inline:
  store i32 %x, ptr %slot
  ret { ptr, i8 } { ptr null, i8 1 }
boxed:
  ret { ptr, i8 } { ptr addrspacecast (ptr addrspace(1) getelementptr inbounds (i8, ptr addrspace(1) @box, i64 8) to ptr), i8 -126 }
}

define internal i32 @consume(i1 %own) noinline {
  %slot = alloca i32
  %r = call { ptr, i8 } @produce(ptr %slot, i1 %own, i32 12)
  %object = extractvalue { ptr, i8 } %r, 0
  %tag = extractvalue { ptr, i8 } %r, 1
  %is_boxed = icmp slt i8 %tag, 0
  %payload = select i1 %is_boxed, ptr %object, ptr %slot
  %value = load i32, ptr %payload
  ret i32 %value
}

define i32 @main() {
  %a = call i32 @consume(i1 true)
  %b = call i32 @consume(i1 false)
  %sum = add i32 %a, %b
  call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @format, i32 %sum)
  ret i32 0
}

@format = private addrspace(1) constant [3 x i8] c"%d\00"
declare i32 @printf(ptr addrspace(1), ...)
