; what: an offset from null may be any address, however null gets there, unless it is small or within an object
; passes: propagate-julia-addrspaces
; llvm: 15-
; has: (?s)(store i8 0, ptr addrspace\(11\).*){6}
; has: store i8 2, ptr %element\b
; has: store i8 1, ptr %field\b
define void @f(ptr %p, i1 %c, i64 %n) {
entry:
  %real = addrspacecast ptr %p to ptr addrspace(11)
  %maybe = select i1 %c, ptr addrspace(11) %real, ptr addrspace(11) null
  %merged = getelementptr i8, ptr addrspace(11) %maybe, i64 %n
  store i8 0, ptr addrspace(11) %merged
  %far = getelementptr i8, ptr addrspace(11) %maybe, i64 1048576
  store i8 0, ptr addrspace(11) %far
  %tracked = addrspacecast ptr addrspace(10) null to ptr addrspace(11)
  %behind_cast = getelementptr inbounds i8, ptr addrspace(11) %tracked, i64 %n
  store i8 0, ptr addrspace(11) %behind_cast
  %plain = addrspacecast ptr null to ptr addrspace(11)
  %ordinary = getelementptr i8, ptr addrspace(11) %plain, i64 %n
  store i8 0, ptr addrspace(11) %ordinary
  store i8 0, ptr addrspace(11) getelementptr (i8, ptr addrspace(11) null, i64 1048576)
  %field = getelementptr i8, ptr addrspace(11) %maybe, i64 8
  store i8 1, ptr addrspace(11) %field
  %element = getelementptr inbounds i8, ptr addrspace(11) %maybe, i64 %n
  store i8 2, ptr addrspace(11) %element
  br label %loop
loop:
  %cursor = phi ptr addrspace(11) [ null, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr addrspace(11) %cursor, i64 8
  br i1 %c, label %loop, label %end
end:
  store i8 0, ptr addrspace(11) %next
  ret void
}
