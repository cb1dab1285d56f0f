"Lets LLVMAddrspaces take and give LLVM.jl's objects."
module LLVMAddrspacesLLVMExt

using LLVMAddrspaces
using LLVMAddrspaces: API, ClosurePass, Handle, Kind, Pass, TextPass, check
import LLVMAddrspaces: add_legacy_text!, handle, wrap_like
import LLVM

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

LLVMAddrspaces.propagate_addrspaces!(f::LLVM.Function; options...)::Bool = LLVMAddrspaces.propagate_in_function!(
    f;
    options...,
)

LLVM.dispose(bases::BasePointers)::Nothing = close(bases)

add_legacy_text!(pm::LLVM.FunctionPassManager, pass::AbstractString)::Nothing = check(
    API.LLVMAddrspacesAddLegacyFunctionPass(raw(LLVM.API.LLVMPassManagerRef, pm), pass),
)

LLVM.add!(pm::LLVM.PassManager, pass::TextPass)::Nothing = add_legacy_text!(pm, pass.text)

function LLVM.add!(pm::LLVM.PassManager, pass::ClosurePass)::Nothing
    pm isa LLVM.ModulePassManager || throw(ArgumentError("a $(typeof(pm)) cannot run a module pass"))
    LLVM.add!(pm, LLVM.ModulePass(pass.text, pass.run))
    return nothing
end

function LLVMAddrspaces.register_addrspaces!(
    pb::LLVM.NewPMPassBuilder;
    julia_names::Bool = false,
)::LLVM.NewPMPassBuilder
    LLVM.API.LLVMPassBuilderExtensionsPushRegistrationCallbacks(pb.exts, pass_builder_callback(; julia_names))
    return pb
end

LLVM.register!(pb::LLVM.NewPMPassBuilder, ::TextPass)::Any = register_addrspaces!(pb)
LLVM.register!(pb::LLVM.NewPMPassBuilder, pass::ClosurePass)::Any = LLVM.register!(
    pb,
    LLVM.NewPMModulePass(pass.text, pass.run),
)

function LLVM.add!(pb::LLVM.NewPMPassBuilder, pass::Pass)::Any
    LLVM.register!(pb, pass)
    return LLVM.add!(pb, pass.text)
end

function LLVM.run!(pass::Pass, arguments::Any...; options...)::Any
    pb = LLVM.NewPMPassBuilder(; options...)
    try
        LLVM.add!(pb, pass)
        return LLVM.run!(pb, arguments...)
    finally
        LLVM.dispose(pb)
    end
end

end
