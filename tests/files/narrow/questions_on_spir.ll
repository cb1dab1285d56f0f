; passes: narrow-addrspaces<builtins;complete>
; llvm: 15-
target triple = "spir64"

@tile = internal addrspace(3) global i32 undef

declare i32 @_Z9get_fencePU3AS4v(ptr addrspace(4))
declare i32 @_Z30__spirv_GenericPtrMemSemanticsPU3AS4Kv(ptr addrspace(4))
declare ptr addrspace(3) @_Z40__spirv_GenericCastToPtrExplicit_ToLocalPU3AS4vi(ptr addrspace(4), i32)
declare ptr addrspace(1) @__spirv_GenericCastToPtrExplicit_ToGlobal(ptr addrspace(4), i32)
declare void @answers(...)

define void @f(ptr addrspace(1) %buffer) {
  %slot = alloca i32
  %private = addrspacecast ptr %slot to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) @tile to ptr addrspace(4)
  %global = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %none = call i32 @_Z9get_fencePU3AS4v(ptr addrspace(4) %private)
  %one = call i32 @_Z9get_fencePU3AS4v(ptr addrspace(4) %local)
  %two = call i32 @_Z9get_fencePU3AS4v(ptr addrspace(4) %global)
  %group = call i32 @_Z30__spirv_GenericPtrMemSemanticsPU3AS4Kv(ptr addrspace(4) %local)
  %same = call ptr addrspace(3) @_Z40__spirv_GenericCastToPtrExplicit_ToLocalPU3AS4vi(ptr addrspace(4) %local, i32 4)
  %null = call ptr addrspace(1) @__spirv_GenericCastToPtrExplicit_ToGlobal(ptr addrspace(4) %local, i32 5)
  call void (...) @answers(i32 %none, i32 %one, i32 %two, i32 %group, ptr addrspace(3) %same, ptr addrspace(1) %null)
  ret void
}
