; what: Julia would root an undefined owner, and one that may be no object on that way, so the blank becomes null
; passes: split-derived-pointers<julia;complete>
; llvm: 15-
; has: %maybe.base = phi ptr addrspace\(10\) \[ null, %entry \], \[ %object, %valid \]
; lacks: %surely.base|phi ptr addrspace\(11\)
declare void @use(ptr addrspace(11), ptr addrspace(11))

define void @f(ptr %slot, ptr addrspace(10) %argument, i1 %is_set) {
entry:
  %object = load ptr addrspace(10), ptr %slot
  br i1 %is_set, label %valid, label %join
valid:
  %fields = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)
  %others = addrspacecast ptr addrspace(10) %argument to ptr addrspace(11)
  br label %join
join:
  %maybe = phi ptr addrspace(11) [ undef, %entry ], [ %fields, %valid ]
  %surely = phi ptr addrspace(11) [ poison, %entry ], [ %others, %valid ]
  call void @use(ptr addrspace(11) %maybe, ptr addrspace(11) %surely)
  ret void
}
