# Direct calls on a whole module. Each says whether the module changed, or with `report = true` gives a `Report`.

function removal_flags(;
    force::Bool = false,
    keep_null_valid::Bool = false,
    skip_metadata::Bool = false,
    keep_code::Bool = false,
    mangled_names::Bool = false,
    threads::Integer = 0,
)::Cuint
    0 <= threads <= 255 || throw(ArgumentError("`threads` must be from 0 to 255, not $threads"))
    return force * API.LLVMAddrspacesForce |
        keep_null_valid * API.LLVMAddrspacesKeepNullValid |
        skip_metadata * API.LLVMAddrspacesSkipMetadata |
        keep_code * API.LLVMAddrspacesKeepCode |
        mangled_names * API.LLVMAddrspacesMangledNames |
        threads * API.LLVMAddrspacesMaxThreads
end

as_map(f::Any)::Any = f
as_map(table::AbstractDict)::Function = space -> get(table, space, space)

"""
    remove_addrspaces!(mod, f = space -> 0; force, keep_null_valid, skip_metadata, keep_code, mangled_names,
                       threads, report)
    remove_addrspaces!(mod; ...) do space ... end

Moves every pointer from its address space `n` to `f(n)`. If `f` throws, the module stays as it was. `f` may also be a
dictionary of the spaces that move.
"""
remove_addrspaces!(mod::Any, f::Any = Returns(0); options...)::Any = remap!(mod, as_map(f); options...)
remove_addrspaces!(f::Function, mod::Any; options...)::Any = remap!(mod, f; options...)

"`f` is `nothing` for Julia's map, which the library knows."
function remap!(mod::Any, f::Any; report::Bool = false, options...)::Union{Bool, Report}
    remap, flags = isnothing(f) ? entry(:LLVMAddrspacesMapJulia) : map_pointer(), removal_flags(; options...)
    perform, remove = report ? (report_on, API.LLVMAddrspacesRemoveWithReport) : (on_module, API.LLVMAddrspacesRemove)
    return perform((m, data, result) -> remove(m, remap, data, flags, result), mod, f)
end

"`remove_addrspaces!` for Julia's spaces 10 to 13."
strip_julia_addrspaces!(mod::Any; options...)::Any = remap!(mod, nothing; options...)

"Drops the `ni:` part of the data layout."
strip_ni!(mod::Any)::Bool = on_module((m, _, changed) -> API.LLVMAddrspacesRemoveNI(m, changed), mod)

"`strip_julia_addrspaces!`, by a name that `LLVM.Interop` exports too."
remove_julia_addrspaces!(mod::Any; options...)::Any = strip_julia_addrspaces!(mod; options...)

"`strip_ni!`, by a name that `LLVM.Interop` exports too."
remove_ni!(mod::Any)::Any = strip_ni!(mod)

"The type that `type` becomes in a module that gets the map `f`."
function remap_type(f::Any, type::Any)::Any
    map_type(data::Handle, result::Ref)::Handle = API.LLVMAddrspacesMapType(
        handle(TYPE, type),
        map_pointer(),
        data,
        result,
    )
    return wrap_like(type, TYPE, result_of(map_type, Handle, as_map(f)))
end

"Runs a pipeline of this library's passes and LLVM's own, such as `\"remove-julia-addrspaces,instcombine\"`."
function run_pipeline!(mod::Any, pipeline::AbstractString; target_machine::Any = nothing, report::Bool = false)::Union{
    Bool,
    Report,
}
    machine = handle(TARGET_MACHINE, something(target_machine, C_NULL))
    done = GC.@preserve target_machine report_on(mod) do m, _, result
        API.LLVMAddrspacesRunPipelineWithReport(m, pipeline, machine, result)
    end
    return report ? done : done.changed
end

"Makes each access through a pointer in `spaces`, that only ever comes from one other space, use that space."
propagate_addrspaces!(mod::Any; spaces::UnitRange{<:Integer} = 10:13)::Bool = on_module(
    (m, _, changed) -> API.LLVMAddrspacesPropagate(m, first(spaces), last(spaces), changed),
    mod,
)

function propagate_in_function!(f::Any; spaces::UnitRange{<:Integer} = 10:13)::Bool
    value, mod = function_handles(f)
    return on_module(
        (m, _, changed) -> API.LLVMAddrspacesPropagateInFunction(m, value, first(spaces), last(spaces), changed),
        mod,
    )
end

"""
    narrow_addrspaces!(mod; generic, clone_limit = 16, no_clone, builtins, complete, report)

Gives each generic pointer the type of the space that it really points into, across calls. The report says which stay
generic, and why.
"""
function narrow_addrspaces!(
    mod::Any;
    generic::Integer = API.LLVMAddrspacesDefault,
    clone_limit::Integer = API.LLVMAddrspacesDefault,
    no_clone::Bool = false,
    builtins::Bool = false,
    complete::Bool = false,
    report::Bool = false,
)::Union{Bool, Report}
    flags = builtins * API.LLVMAddrspacesNarrowBuiltins | complete * API.LLVMAddrspacesNarrowComplete
    copies = no_clone ? 0 : clone_limit
    done = report_on((m, _, result) -> API.LLVMAddrspacesNarrow(m, generic, copies, flags, result), mod)
    return report ? done : done.changed
end

"""
    retarget!(mod, triple; layout, spaces, keep_names, keep_signatures, static_locals, report)

Takes a module from its own triple to another. `spaces` says where those go that have no role, as in `Dict(7 => 1)`.
"""
function retarget!(
    mod::Any,
    triple::AbstractString;
    layout::Union{AbstractString, Nothing} = nothing,
    spaces::Any = (),
    keep_names::Bool = false,
    keep_signatures::Bool = false,
    static_locals::Bool = false,
    report::Bool = false,
)::Union{Bool, Report}
    table = NTuple{2, Cuint}[(from, to) for (from, to) in spaces]
    flags = keep_names * API.LLVMAddrspacesKeepNames |
        keep_signatures * API.LLVMAddrspacesKeepSignatures |
        static_locals * API.LLVMAddrspacesStaticLocals
    done = report_on(mod) do m, _, result
        API.LLVMAddrspacesRetarget(m, triple, something(layout, C_NULL), table, length(table), flags, result)
    end
    return report ? done : done.changed
end

"Turns pointers into integers; with `keep_external`, not in the signatures that other modules can see."
function replace_ptrs_with_ints!(mod::Any; keep_external::Bool = false)::Bool
    flags = keep_external * API.LLVMAddrspacesKeepExternal
    return on_module((m, _, changed) -> API.LLVMAddrspacesReplacePtrsWithInts(m, flags, changed), mod)
end

"Throws unless the module has the form that `replace_ptrs_with_ints!` gives."
verify_ptrs_as_ints(mod::Any; keep_external::Bool = false)::Nothing = check(
    GC.@preserve mod API.LLVMAddrspacesVerifyPtrsAsInts(
        handle(MODULE, mod),
        keep_external * API.LLVMAddrspacesKeepExternal,
    )
)
