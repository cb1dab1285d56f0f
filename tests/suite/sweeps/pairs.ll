; A kernel that gives each pass something to do. It is joined with a generated program, whose `main` is @generated.

@tile = internal addrspace(3) global [4 x i32] undef, align 16
@cell = internal addrspace(1) global i32 0
@choice = internal addrspace(1) global i8 1
@bytes = internal global i32 0
@total = internal addrspace(4) global i32 0

declare void @__spirv_show(i32)
declare i8 addrspace(11)* @llvm.experimental.gc.get.pointer.base.p11i8.p11i8(i8 addrspace(11)*)
declare i64 @llvm.experimental.gc.get.pointer.offset.p11i8(i8 addrspace(11)*)

define internal void @print(i64 %number) noinline {
  %short = trunc i64 %number to i32
  call void @__spirv_show(i32 %short)
  ret void
}

; GlobalsAA notes which memory these functions touch, and passes change that.
define internal i32 addrspace(4)* @pick(i1 %is_first, i32 addrspace(4)* %first, i32 addrspace(4)* %second) noinline {
  %picked = select i1 %is_first, i32 addrspace(4)* %first, i32 addrspace(4)* %second
  ret i32 addrspace(4)* %picked
}

define internal void @add_to_variables(i32 %step) noinline {
  %last = getelementptr inbounds [4 x i32], [4 x i32] addrspace(3)* @tile, i64 0, i64 3
  %old = load i32, i32 addrspace(3)* %last
  %new = add i32 %old, %step
  store i32 %new, i32 addrspace(3)* %last
  %old_total = load i32, i32 addrspace(4)* @total
  %new_total = add i32 %old_total, %new
  store i32 %new_total, i32 addrspace(4)* @total
  ret void
}

define internal void @add_unless_null(i32 addrspace(4)* %pointer, i32 %step) noinline {
  %is_null = icmp eq i32 addrspace(4)* %pointer, null
  br i1 %is_null, label %done, label %add
add:
  %old = load i32, i32 addrspace(4)* %pointer
  %new = add i32 %old, %step
  store i32 %new, i32 addrspace(4)* %pointer
  br label %done
done:
  ret void
}

define internal void @through_julias_space(i8 addrspace(11)* %start, i64 %index) noinline {
entry:
  br label %walk
walk:
  %at = phi i8 addrspace(11)* [ %start, %entry ], [ %derived, %walk ]
  %left = phi i64 [ %index, %entry ], [ %less, %walk ]
  %derived = getelementptr inbounds i8, i8 addrspace(11)* %at, i64 1
  %seen = load volatile i8, i8 addrspace(11)* %derived
  %less = sub i64 %left, 1
  %is_there = icmp eq i64 %less, 0
  br i1 %is_there, label %there, label %walk
there:
  %byte = load i8, i8 addrspace(11)* %derived
  %base = call i8 addrspace(11)* @llvm.experimental.gc.get.pointer.base.p11i8.p11i8(i8 addrspace(11)* %derived)
  %offset = call i64 @llvm.experimental.gc.get.pointer.offset.p11i8(i8 addrspace(11)* %derived)
  %again = getelementptr i8, i8 addrspace(11)* %base, i64 %offset
  %is_same = icmp eq i8 addrspace(11)* %again, %derived
  %shown = select i1 %is_same, i8 %byte, i8 -1
  %wide = zext i8 %shown to i32
  call void @__spirv_show(i32 %wide)
  ret void
}

define spir_kernel void @kernel(i32 addrspace(4)* %buffer, i32 addrspace(3)* %scratch) {
  %own = alloca i32
  %flag = load volatile i8, i8 addrspace(1)* @choice
  %yes = icmp ne i8 %flag, 0
  %no = icmp eq i8 %flag, 0
  %one = zext i8 %flag to i32
  %last = getelementptr inbounds [4 x i32], [4 x i32] addrspace(3)* @tile, i64 0, i64 3
  store i32 1, i32* %own
  store i32 2, i32 addrspace(3)* %last
  store i32 3, i32 addrspace(3)* %scratch
  store i32 4, i32 addrspace(4)* %buffer

  %private = addrspacecast i32* %own to i32 addrspace(4)*
  %local = addrspacecast i32 addrspace(3)* %scratch to i32 addrspace(4)*
  %global = addrspacecast i32 addrspace(1)* @cell to i32 addrspace(4)*
  %first = call i32 addrspace(4)* @pick(i1 %yes, i32 addrspace(4)* %private, i32 addrspace(4)* %global)
  store i32 42, i32 addrspace(4)* %first
  %second = call i32 addrspace(4)* @pick(i1 %no, i32 addrspace(4)* %buffer, i32 addrspace(4)* %local)
  call void @add_unless_null(i32 addrspace(4)* %second, i32 10)
  %nothing = call i32 addrspace(4)* @pick(i1 %no, i32 addrspace(4)* %local, i32 addrspace(4)* null)
  call void @add_unless_null(i32 addrspace(4)* %nothing, i32 20)
  call void @add_unless_null(i32 addrspace(4)* %buffer, i32 30)
  call void @add_unless_null(i32 addrspace(4)* %global, i32 40)
  call void @add_to_variables(i32 %one)

  %a = load i32, i32* %own
  %b = load i32, i32 addrspace(3)* %last
  %c = load i32, i32 addrspace(3)* %scratch
  %d = load i32, i32 addrspace(4)* %buffer
  %e = load i32, i32 addrspace(1)* @cell
  %f = load i32, i32 addrspace(4)* @total
  call void @__spirv_show(i32 %a)
  call void @__spirv_show(i32 %b)
  call void @__spirv_show(i32 %c)
  call void @__spirv_show(i32 %d)
  call void @__spirv_show(i32 %e)
  call void @__spirv_show(i32 %f)

  %word = addrspacecast i32* @bytes to i32 addrspace(11)*
  store i32 117901063, i32 addrspace(11)* %word
  %start = bitcast i32 addrspace(11)* %word to i8 addrspace(11)*
  %index = zext i8 %flag to i64
  call void @through_julias_space(i8 addrspace(11)* %start, i64 %index)

  call i32 @generated()
  ret void
}
