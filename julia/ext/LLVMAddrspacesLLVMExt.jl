"Lets LLVMAddrspaces take and give LLVM.jl's objects."
module LLVMAddrspacesLLVMExt

using LLVMAddrspaces
using LLVMAddrspaces: API, ClosurePass, Handle, Held, Kind, Outcome, Pass, TextPass
using LLVMAddrspaces: check, check_text, hold, release, run_pass!
import LLVMAddrspaces: add_legacy_map!, add_legacy_text!, handle, value_text, wrap_like
import LLVM, Libdl

raw(::Type{T}, object::Any) where {T} = Handle(Base.unsafe_convert(T, object))

handle(::Kind{:Module}, mod::LLVM.Module)::Handle = raw(LLVM.API.LLVMModuleRef, mod)
handle(::Kind{:Value}, value::LLVM.Value)::Handle = raw(LLVM.API.LLVMValueRef, value)
handle(::Kind{:Type}, type::LLVM.LLVMType)::Handle = raw(LLVM.API.LLVMTypeRef, type)
handle(::Kind{:TargetMachine}, machine::LLVM.TargetMachine)::Handle = raw(LLVM.API.LLVMTargetMachineRef, machine)
handle(::Kind{:PassManager}, pm::LLVM.ModulePassManager)::Handle = raw(LLVM.API.LLVMPassManagerRef, pm)

wrap_like(::Union{LLVM.Module, LLVM.Value}, ::Kind{:Value}, pointer::Handle)::LLVM.Value = LLVM.Value(
    LLVM.API.LLVMValueRef(pointer),
)
wrap_like(::LLVM.LLVMType, ::Kind{:Type}, pointer::Handle)::LLVM.LLVMType = LLVM.LLVMType(LLVM.API.LLVMTypeRef(pointer))

LLVMAddrspaces.propagate_addrspaces!(f::LLVM.Function; options...)::Outcome = LLVMAddrspaces.propagate_in_function!(
    f;
    options...,
)

function LLVMAddrspaces.split_derived_pointers!(f::LLVM.Function; options...)::Outcome
    return LLVMAddrspaces.split_in_function!(f; options...)
end

LLVM.dispose(bases::BasePointers)::Nothing = close(bases)

value_text(layout::LLVM.DataLayout)::String = value_text(string(layout))

include("legacy_managers.jl")
include("pass_builder.jl")

function __init__()::Nothing
    # LLVM.jl has none on a platform that it does not support.
    isdefined(LLVM.API, :libLLVMExtra) || return nothing
    LLVMAddrspaces.LLVM_EXTRA[] = something(Libdl.dlopen(LLVM.API.libLLVMExtra; throw_error = false), C_NULL)
    return nothing
end

LLVMAddrspaces.precompile_for(LLVM.Module)
precompile(register_addrspaces!, (LLVM.NewPMPassBuilder,))
precompile(LLVM.run!, (TextPass, LLVM.Module))

end
