# Direct calls on a whole module. Each says whether the module changed, or with `report = true` gives a `Report`.

const NO_CALLBACKS = (C_NULL, C_NULL, C_NULL)

"`callbacks` are the arguments `Remap`, `Predicate` and `NewSpace` of the C ABI, which lead to `f`."
function run_pass!(
    mod::Any,
    pass::String,
    f::Any = nothing,
    callbacks::Tuple = NO_CALLBACKS;
    report::Bool = false,
    options...,
)::Outcome
    text = pass_text(pass, options)
    done = GC.@preserve mod run_text!(handle(MODULE, mod), text, Callback(f), map(Handle, callbacks))
    return report ? done : done.changed
end

"Its types are fixed, so it is precompiled for every caller."
function run_text!(mod::Handle, text::String, callback::Callback, callbacks::NTuple{3, Handle})::Report
    return report_of((data, result) -> API.LLVMAddrspacesRunPass(mod, text, callbacks..., data, result), callback)
end

as_map(f::Any)::Any = f
as_map(table::AbstractDict)::Function = space -> get(table, space, space)

"""
    remove_addrspaces!(mod, f = space -> 0; options...)
    remove_addrspaces!(mod; options...) do space ... end

Moves every pointer from its address space `n` to `f(n)`. If `f` throws, the module stays as it was. `f` may also be a
dictionary of the spaces that move.
"""
function remove_addrspaces!(mod::Any, f::Any = Returns(0); options...)::Outcome
    return run_pass!(mod, "remove-addrspaces", as_map(f), (map_pointer(), C_NULL, C_NULL); options...)
end

remove_addrspaces!(f::Function, mod::Any; options...)::Outcome = invoke(
    remove_addrspaces!,
    Tuple{Any, Any},
    mod,
    f;
    options...,
)

"`remove_addrspaces!` for Julia's spaces 10 to 13."
strip_julia_addrspaces!(mod::Any; options...)::Outcome = run_pass!(mod, "remove-julia-addrspaces"; options...)

"Drops the `ni:` part of the data layout."
strip_ni!(mod::Any; options...)::Outcome = run_pass!(mod, "remove-ni"; options...)

"The type that `type` becomes in a module that gets the map `f`."
function remap_type(f::Any, type::Any)::Any
    new = result_of(Handle, Callback(as_map(f))) do data, result
        API.LLVMAddrspacesMapType(handle(TYPE, type), map_pointer(), data, result)
    end
    return wrap_like(type, TYPE, new)
end

"Runs a pipeline of this library's passes and LLVM's own, such as `\"remove-julia-addrspaces,instcombine\"`."
function run_pipeline!(mod::Any, pipeline::AbstractString; target_machine::Any = nothing, report::Bool = false)::Outcome
    machine = handle(TARGET_MACHINE, something(target_machine, C_NULL))
    done = GC.@preserve mod target_machine report_of() do _, result
        API.LLVMAddrspacesRunPipelineWithReport(handle(MODULE, mod), pipeline, machine, result)
    end
    return report ? done : done.changed
end

"Makes each access through a pointer in `spaces`, that only ever comes from one other space, use that space."
propagate_addrspaces!(mod::Any; options...)::Outcome = run_pass!(mod, "propagate-julia-addrspaces"; options...)

function propagate_in_function!(
    f::Any;
    spaces::Union{Integer, UnitRange{<:Integer}} = 10:13,
    report::Bool = false,
    options...,
)::Outcome
    check_text(PropagateAddrspacesPass(; spaces, options...).text)
    value, mod = function_handles(f)
    changed = result_of(Cint) do _, result
        API.LLVMAddrspacesPropagateInFunction(mod, value, first(spaces), last(spaces), result)
    end
    return report ? Report(changed != 0, 0, [], 0, [], [], [], [], []) : changed != 0
end

"Gives each generic pointer the type of the space that it really points into. The report says which stay, and why."
narrow_addrspaces!(mod::Any; options...)::Outcome = run_pass!(mod, "narrow-addrspaces"; options...)

"Narrows, and then decides at run time what is left, so that no generic pointer remains."
lower_generic_pointers!(mod::Any; options...)::Outcome = run_pass!(mod, "lower-generic-pointers"; options...)

"Takes a module from its own triple to another. `spaces` says where those go that have no role, as in `Dict(7 => 1)`."
retarget!(mod::Any, triple::AbstractString; options...)::Outcome = run_pass!(mod, "retarget"; triple, options...)

"""
    pack_variables!([wanted,] mod; space, options...)

Replaces the variables of `space`, such as `:local`, by offsets from a base that each kernel gets as a new parameter.
The report's `blocks` say what the host has to provide.
"""
pack_variables!(mod::Any; options...)::Outcome = run_pass!(mod, "pack-variables"; options...)

function pack_variables!(wanted::Any, mod::Any; options...)::Outcome
    is_wanted(variable::Handle)::Bool = wanted(wrap_like(mod, VALUE, variable))::Bool
    return run_pass!(mod, "pack-variables", is_wanted, (C_NULL, chooser_pointer(), C_NULL); options...)
end

"Turns each local pointer parameter of a kernel into an offset into one array of unknown size."
unpack_params!(mod::Any; options...)::Outcome = run_pass!(mod, "unpack-params"; options...)

"Answers the calls of `llvm.experimental.gc.get.pointer.base` and `.offset`."
lower_base_pointers!(mod::Any; options...)::Outcome = run_pass!(mod, "lower-base-pointers"; options...)

"""
    split_derived_pointers!(mod; options...)
    split_derived_pointers!(f::LLVM.Function; options...)

Replaces each phi and select of derived pointers by merges of their bases and offsets. Give `julia = true` for Julia's
own code. The report's `derived_merges` say which stay, and why.
"""
split_derived_pointers!(mod::Any; options...)::Outcome = run_pass!(mod, "split-derived-pointers"; options...)

function split_in_function!(f::Any; report::Bool = false, options...)::Outcome
    (value, mod), text = function_handles(f), options_text(options)
    done = GC.@preserve f report_of() do _, result
        API.LLVMAddrspacesSplitDerivedPointersInFunction(mod, value, text, result)
    end
    return report ? done : done.changed
end

"Turns pointers into integers; with `keep_external`, not in the signatures that other modules can see."
replace_ptrs_with_ints!(mod::Any; options...)::Outcome = run_pass!(mod, "replace-ptrs-with-ints"; options...)

"Throws unless the module has the form that `replace_ptrs_with_ints!` gives."
function verify_ptrs_as_ints(mod::Any; options...)::Nothing
    run_pass!(mod, "verify-ptrs-as-ints"; options...)
    return nothing
end
