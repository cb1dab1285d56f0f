# Finds the object behind a derived pointer.

"The arguments `Spaces`, `Count` and `Flags` of the C ABI."
function base_arguments(;
    spaces::Any = (),
    through_casts::Bool = false,
    global_bases::Bool = false,
    julia::Bool = false,
)::Tuple{Vector{Cuint}, Int, Cuint}
    flags = through_casts * API.LLVMAddrspacesThroughCasts |
        global_bases * API.LLVMAddrspacesGlobalBases |
        julia * API.LLVMAddrspacesJuliaBases
    return Cuint[space for space in spaces][:], length(spaces), flags
end

"""
    BasePointers(f; spaces, through_casts, global_bases, julia)
    BasePointers(f; ...) do bases ... end

The analysis of one function. Without a `do` block, `close` it before you dispose of the function's context.
"""
mutable struct BasePointers
    analysis::Handle

    function BasePointers(f::Any; options...)
        (value, mod), arguments = function_handles(f), base_arguments(; options...)
        return new(result_of(
            (_, result) -> API.LLVMAddrspacesCreateBasePointers(mod, value, arguments..., result),
            Handle,
        ))
    end
end

function BasePointers(use::Function, f::Any; options...)::Any
    bases = BasePointers(f; options...)
    try
        return use(bases)
    finally
        close(bases)
    end
end

function Base.close(bases::BasePointers)::Nothing
    API.LLVMAddrspacesDisposeBasePointers(bases.analysis)
    bases.analysis = C_NULL
    return nothing
end

function query(get_base::Function, bases::BasePointers, pointer::Any)::Any
    bases.analysis == C_NULL && throw(ArgumentError("the analysis has been closed"))
    base = result_of((_, result) -> get_base(bases.analysis, handle(VALUE, pointer), result), Handle)
    return base == C_NULL ? nothing : wrap_like(pointer, VALUE, base)
end

"A value that holds the start of the object behind `pointer`. Where inputs conflict, this inserts instructions."
base_pointer!(bases::BasePointers, pointer::Any)::Any = query(API.LLVMAddrspacesGetBase, bases, pointer)

"Like `base_pointer!`, but gives `nothing` where that would insert something."
existing_base_pointer(bases::BasePointers, pointer::Any)::Any = query(API.LLVMAddrspacesGetExistingBase, bases, pointer)

"Answers the calls of `llvm.experimental.gc.get.pointer.base` and `.offset`. It takes the options of `BasePointers`."
lower_base_pointers!(mod::Any; options...)::Bool = on_module(
    (m, _, changed) -> API.LLVMAddrspacesLowerBasePointers(m, base_arguments(; options...)..., changed),
    mod,
)
