# Turns the caller's objects into handles, and handles back into objects. The extension for LLVM.jl adds to both.

"A class of LLVM's objects, by the name that the C API gives it."
struct Kind{Name} end

const MODULE, VALUE, TYPE = Kind{:Module}(), Kind{:Value}(), Kind{:Type}()
const PASS_MANAGER, TARGET_MACHINE = Kind{:PassManager}(), Kind{:TargetMachine}()

wrong_kind(::Kind{Name}, object::Any) where {Name} = ArgumentError(
    "expected an LLVM $Name, and got a $(typeof(object))",
)

function handle(kind::Kind{Name}, pointer::Ptr{T})::Handle where {Name, T}
    # Bindings name their pointers after LLVM's own structs. Any other pointer is taken on trust.
    pointee = T isa DataType ? string(nameof(T)) : ""
    startswith(pointee, "LLVM") &&
        occursin("Opaque", pointee) &&
        pointee != "LLVMOpaque$Name" &&
        throw(wrong_kind(kind, pointer))
    return Handle(pointer)
end

const NO_EXTENSION = "Julia has not loaded LLVMAddrspaces' support for LLVM.jl. " *
    "An extension that uses both must list both in [extensions], as in `MyExt = [\"LLVM\", \"LLVMAddrspaces\"]`"

function handle(kind::Kind, object::Any)::Handle
    is_llvm_jls = nameof(Base.moduleroot(parentmodule(typeof(object)))) === :LLVM
    is_llvm_jls &&
        isnothing(Base.get_extension(LLVMAddrspaces, :LLVMAddrspacesLLVMExt)) &&
        throw(ArgumentError(NO_EXTENSION))
    is_wrapper = !is_llvm_jls && hasproperty(object, :ref) && object.ref isa Ptr
    return is_wrapper ? handle(kind, object.ref) : throw(wrong_kind(kind, object))
end

"A handle of that kind, in the form in which the caller gave `model`."
wrap_like(model::Any, ::Kind, pointer::Handle)::Any = pointer

"The handles of a function and of its module."
function function_handles(f::Any)::Tuple{Handle, Handle}
    value = handle(VALUE, f)
    is_function = value != C_NULL && (@ccall $(llvm_entry(:LLVMIsAFunction))(value::Handle)::Handle) != C_NULL
    is_function || throw(wrong_kind(Kind{:Function}(), f))
    return value, @ccall $(llvm_entry(:LLVMGetGlobalParent))(value::Handle)::Handle
end
