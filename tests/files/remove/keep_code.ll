; Functions, their aliases and their blocks stay, and values get a cast.
; passes: remap-addrspaces<0=5;keep-code>
; llvm: 16-
; has: call void @callee\(ptr addrspace\(5\) addrspacecast \(ptr @callee to
; has: @other = alias void \(\), ptr @caller
; has: call void @other\(\)
; has: addrspacecast \(ptr blockaddress
; has: \{ i32 1, ptr @caller, ptr null \}
; has: addrspacecast ptr addrspace\(5\) %loaded to ptr\n
; has: call void @llvm.memset.p5
; lacks: P5|call addrspace|\) addrspace\(5\)
@hook = addrspace(1) global ptr @callee
@label = addrspace(1) global ptr blockaddress(@caller, %end)
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @caller, ptr null }]
@other = alias void (), ptr @caller
declare void @callee(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
define void @caller() {
  %own = alloca i32
  call void @llvm.memset.p0.i64(ptr %own, i8 0, i64 4, i1 false)
  call void @callee(ptr @callee)
  call void @other()
  %loaded = load ptr, ptr addrspace(1) @hook
  call void %loaded(ptr %own)
  br label %end
end:
  ret void
}
