"""
Changes the address spaces of LLVM modules, in place, on Julia's own libLLVM.

The functions take LLVM.jl's objects, or raw handles.
"""
module LLVMAddrspaces

using Libdl
using libLLVM_jll: libLLVM
import Dates, LibGit2, TOML

export AddrspacesError, remove_addrspaces!, strip_julia_addrspaces!, strip_ni!
export remap_type, run_pipeline!, propagate_addrspaces!, move_globals!, move_params!, move_allocas!
export lower_generic_pointers!, LowerGenericPointersPass
export narrow_addrspaces!, NarrowAddrspacesPass, retarget!, RetargetPass, move_functions!, MoveFunctionsPass
export pack_variables!, PackVariablesPass, unpack_params!, UnpackParamsPass
export BasePointers, base_pointer!, existing_base_pointer, lower_base_pointers!
export split_derived_pointers!, SplitDerivedPointersPass
export replace_ptrs_with_ints!, verify_ptrs_as_ints
export add_legacy_pass!, pass_builder_callback, register_addrspaces!
export StripJuliaAddrspacesPass, StripNIPass, RemapAddrspacesPass, PropagateAddrspacesPass
export MoveGlobalsPass, MoveParamsPass, MoveAllocasPass, LowerBasePointersPass, ReplacePtrsWithIntsPass

include("preferences.jl")
include("sources.jl")
include("scratch.jl")
include("libllvm.jl")
include("headers.jl")
include("build.jl")
include("library.jl")

"The C ABI as it is: each function and constant of `llvm_addrspaces.h`."
module API
    using ..LLVMAddrspaces: ENTRY_POINTS, entry

    "Defines a function that takes any arguments, and calls the entry point with this signature."
    macro bind(signature::Expr)
        (name, parameters...), result = signature.args[1].args, signature.args[2]
        push!(ENTRY_POINTS, name)
        arguments = [parameter.args[1] for parameter in parameters]
        call = Expr(:call, Expr(:$, :(entry($(QuoteNode(name))))), parameters...)
        return esc(:($name($(arguments...))::$result = @ccall $call::$result))
    end

    include("generated.jl")
end

include("handles.jl")
include("blocks.jl")
include("kernels.jl")
include("exceptions.jl")
include("calls.jl")
include("options.jl")
include("passes.jl")
include("pass_objects.jl")
include("moves.jl")
include("base_pointers.jl")
include("managers.jl")
include("precompile.jl")

end
