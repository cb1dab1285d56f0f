; what: NVPTX has no cast from global to shared memory, so a base may only get there by way of a generic twin
; passes: split-derived-pointers<spaces=3;through-casts>
; llvm: 15-
; has: %stays = select i1 %c, ptr
; has: %splits = getelementptr i8
; lacks: addrspacecast ptr addrspace\(1\) \S+ to ptr addrspace\(3\)
target datalayout = "e-i64:64"
target triple = "nvptx64-nvidia-cuda"

define void @f(ptr addrspace(1) %buffer, ptr %unknown, ptr addrspace(3) %tile, i1 noundef %c, i1 noundef %d) {
  %generic = addrspacecast ptr addrspace(1) %buffer to ptr
  %second = getelementptr inbounds i32, ptr %generic, i64 1
  %as_shared = addrspacecast ptr %second to ptr addrspace(3)
  %stays = select i1 %c, ptr addrspace(3) %as_shared, ptr addrspace(3) %tile
  store i32 0, ptr addrspace(3) %stays
  %either = select i1 %d, ptr %second, ptr %unknown
  %if_shared = addrspacecast ptr %either to ptr addrspace(3)
  %splits = select i1 %c, ptr addrspace(3) %if_shared, ptr addrspace(3) %tile
  store i32 0, ptr addrspace(3) %splits
  ret void
}
