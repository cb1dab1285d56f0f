; what: the new call gets null where the pointer is undefined, and with Julia's claims the optimizer would drop that way
; passes: split-derived-pointers<julia;complete>,simplifycfg
; llvm: 15-
; has: declare ptr addrspace\(13\) @julia.gc_loaded\(ptr addrspace\(10\) readnone, ptr readnone\) #
; has: phi ptr addrspace\(10\) \[ null, %entry \]
declare noundef nonnull ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) noundef nonnull readnone, ptr noundef nonnull readnone) nounwind
declare ptr addrspace(10) @make()
declare void @use(ptr addrspace(13), i1)

define void @f(ptr %data, i1 %c) {
entry:
  br i1 %c, label %fill, label %join
fill:
  %owner = call ptr addrspace(10) @make()
  %start = call ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) %owner, ptr %data)
  br label %join
join:
  %maybe = phi ptr addrspace(13) [ undef, %entry ], [ %start, %fill ]
  call void @use(ptr addrspace(13) %maybe, i1 %c)
  ret void
}
