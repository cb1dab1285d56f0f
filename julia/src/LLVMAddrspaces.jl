"""
Changes the address spaces of LLVM modules, in place, on Julia's own libLLVM.

Wherever a function takes a module or a pass manager, that is a raw handle, or an object of LLVM.jl's.
"""
module LLVMAddrspaces

using Libdl

export AddrspacesError, remove_addrspaces!, remove_julia_addrspaces!, remove_ni!, run_pipeline!
export propagate_addrspaces!, move_globals!, move_params!, move_allocas!
export add_legacy_pass!, pass_builder_callback

include("library.jl")
include("calls.jl")
include("passes.jl")
include("managers.jl")

end
