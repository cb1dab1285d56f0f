; what: a shuffle that spreads a lane of its second operand
; passes: lower-base-pointers
; llvm: 15-
; prints: 24 8 8
@fmt = constant [13 x i8] c"%ld %ld %ld\0A\00"
declare i32 @printf(ptr, ...)
declare ptr addrspace(1) @malloc(i64)
declare i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1))

define i64 @merge(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) gc "statepoint-example" {
  %x = getelementptr i8, ptr addrspace(1) %a, i64 24
  %r = select i1 %c, ptr addrspace(1) %x, ptr addrspace(1) %b
  %o = call i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1) %r)
  ret i64 %o
}

define i64 @second_splat(<2 x ptr addrspace(1)> %a, <2 x ptr addrspace(1)> %b) gc "statepoint-example" {
  %d = getelementptr i8, <2 x ptr addrspace(1)> %b, i64 8
  %s = shufflevector <2 x ptr addrspace(1)> %a, <2 x ptr addrspace(1)> %d, <2 x i32> <i32 2, i32 2>
  %r = extractelement <2 x ptr addrspace(1)> %s, i32 0
  %o = call i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1) %r)
  ret i64 %o
}

define i64 @first_splat(<2 x ptr addrspace(1)> %a, <2 x ptr addrspace(1)> %b) gc "statepoint-example" {
  %d = getelementptr i8, <2 x ptr addrspace(1)> %b, i64 8
  %s = shufflevector <2 x ptr addrspace(1)> %d, <2 x ptr addrspace(1)> %a, <2 x i32> zeroinitializer
  %r = extractelement <2 x ptr addrspace(1)> %s, i32 0
  %o = call i64 @llvm.experimental.gc.get.pointer.offset.p1(ptr addrspace(1) %r)
  ret i64 %o
}

define i32 @main() {
  %a = call ptr addrspace(1) @malloc(i64 64)
  %b = call ptr addrspace(1) @malloc(i64 64)
  %va = insertelement <2 x ptr addrspace(1)> zeroinitializer, ptr addrspace(1) %a, i32 0
  %vb = insertelement <2 x ptr addrspace(1)> zeroinitializer, ptr addrspace(1) %b, i32 0
  %x = call i64 @merge(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 true)
  %y = call i64 @first_splat(<2 x ptr addrspace(1)> %va, <2 x ptr addrspace(1)> %vb)
  %z = call i64 @second_splat(<2 x ptr addrspace(1)> %va, <2 x ptr addrspace(1)> %vb)
  call i32 (ptr, ...) @printf(ptr @fmt, i64 %x, i64 %y, i64 %z)
  ret i32 0
}
