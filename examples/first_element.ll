; first_element(v::Vector{Float64}) = @inbounds v[1], as Julia 1.12 compiles it, without its metadata and safepoint.
source_filename = "first_element"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128-ni:10:11:12:13"

define double @julia_first_element(ptr addrspace(10) %v) {
top:
  %fields = addrspacecast ptr addrspace(10) %v to ptr addrspace(11)
  %memory.field = getelementptr inbounds { ptr, ptr addrspace(10) }, ptr addrspace(11) %fields, i64 0, i32 1
  %memory = load ptr addrspace(10), ptr addrspace(11) %memory.field, align 8
  %data = load ptr, ptr addrspace(11) %fields, align 8
  %elements = call ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10) %memory, ptr %data)
  %first = load double, ptr addrspace(13) %elements, align 8
  ret double %first
}

declare ptr addrspace(13) @julia.gc_loaded(ptr addrspace(10), ptr)
