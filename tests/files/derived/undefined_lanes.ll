; what: Julia roots every lane of a tracked phi, so those that were undefined must hold null
; passes: split-derived-pointers<julia;complete>
; llvm: 15-
; has: %half.base = insertelement <2 x ptr addrspace\(10\)> (zeroinitializer|splat \(.*\)), ptr addrspace\(10\) %object, i32 0
; has: %0 = insertelement <2 x ptr addrspace\(10\)> %moved.base, ptr addrspace\(10\) null, i\d+ 1
; has: %any.base = phi <2 x ptr addrspace\(10\)> \[ %pair, %entry \], \[ %half.base, %insert \], \[ %0, %shuffle \]
declare void @use(<2 x ptr addrspace(11)>)

define void @f(ptr %slot, <2 x ptr addrspace(10)> %pair, i32 %way) {
entry:
  %both = addrspacecast <2 x ptr addrspace(10)> %pair to <2 x ptr addrspace(11)>
  switch i32 %way, label %join [ i32 0, label %insert
                                 i32 1, label %shuffle ]
insert:
  %object = load ptr addrspace(10), ptr %slot
  %half = insertelement <2 x ptr addrspace(10)> poison, ptr addrspace(10) %object, i32 0
  %one = addrspacecast <2 x ptr addrspace(10)> %half to <2 x ptr addrspace(11)>
  br label %join
shuffle:
  %moved = shufflevector <2 x ptr addrspace(11)> %both, <2 x ptr addrspace(11)> poison, <2 x i32> <i32 1, i32 undef>
  br label %join
join:
  %any = phi <2 x ptr addrspace(11)> [ %both, %entry ], [ %one, %insert ], [ %moved, %shuffle ]
  call void @use(<2 x ptr addrspace(11)> %any)
  ret void
}
