# Finds the object behind a derived pointer.

"""
    BasePointers(f; options...)
    BasePointers(f; options...) do bases ... end

The analysis of one function. Without a `do` block, `close` it before you dispose of the function's context.
"""
mutable struct BasePointers
    analysis::Handle

    function BasePointers(f::Any; options...)
        (value, mod), text = function_handles(f), options_text(options)
        analysis = result_of(Handle) do _, result
            API.LLVMAddrspacesCreateBasePointersWithOptions(mod, value, text, result)
        end
        return new(analysis)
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
