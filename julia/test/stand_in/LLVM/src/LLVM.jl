"Stands in for LLVM.jl where that is not installed. It has only the names that the extension and its tests use."
module LLVM

const libllvm = String(Base.libllvm_path())
const Handle = Ptr{Cvoid}

module API
    for kind in (:Module, :Value, :Type, :PassManager, :TargetMachine)
        opaque = Symbol(:LLVMOpaque, kind)
        @eval abstract type $opaque end
        @eval const $(Symbol(:LLVM, kind, :Ref)) = Ptr{$opaque}
    end
    LLVMPassBuilderExtensionsPushRegistrationCallbacks(callbacks, callback) = push!(callbacks, callback)
end

module Interop end

abstract type Value end
abstract type PassManager end
abstract type AbstractPassManager end

for (name, parent, kind) in [
        (:Module, Any, :Module),
        (:LLVMType, Any, :Type),
        (:TargetMachine, Any, :TargetMachine),
        (:Function, Value, :Value),
        (:OtherValue, Value, :Value),
        (:FunctionPassManager, PassManager, :PassManager),
    ]
    @eval struct $name <: $parent
        ref::API.$(Symbol(:LLVM, kind, :Ref))
    end
end

struct ModulePassManager <: PassManager
    ref::API.LLVMPassManagerRef
    closures::Vector{Any}
end

for (wrapper, kind) in [
        (:Module, :Module),
        (:Value, :Value),
        (:LLVMType, :Type),
        (:TargetMachine, :TargetMachine),
        (:PassManager, :PassManager),
    ]
    @eval Base.unsafe_convert(::Type{API.$(Symbol(:LLVM, kind, :Ref))}, object::$wrapper) = object.ref
end

Value(ref::API.LLVMValueRef) = (@ccall libllvm.LLVMIsAFunction(ref::Handle)::Handle) == C_NULL ?
    OtherValue(ref) :
    Function(ref)

const CONTEXT = Ref{Handle}()

function Context(use)
    CONTEXT[] = @ccall libllvm.LLVMContextCreate()::Handle
    return use(CONTEXT[])
end

function Base.parse(::Type{Module}, text::String)
    buffer = @ccall libllvm.LLVMCreateMemoryBufferWithMemoryRangeCopy(
        text::Cstring,
        sizeof(text)::Csize_t,
        ""::Cstring,
    )::Handle
    mod = Ref{Handle}()
    @assert 0 ==
        @ccall libllvm.LLVMParseIRInContext(CONTEXT[]::Handle, buffer::Handle, mod::Ref{Handle}, C_NULL::Handle)::Cint
    return Module(mod[])
end

Base.print(io::IO, mod::Module) = print(
    io,
    unsafe_string(@ccall libllvm.LLVMPrintModuleToString(mod.ref::Handle)::Cstring),
)

struct ByName
    find::Any
end
Base.getindex(table::ByName, name) = Value(table.find(name))

globals(mod) = ByName(name -> @ccall libllvm.LLVMGetNamedGlobal(mod.ref::Handle, name::Cstring)::API.LLVMValueRef)
functions(mod) = ByName(name -> @ccall libllvm.LLVMGetNamedFunction(mod.ref::Handle, name::Cstring)::API.LLVMValueRef)
parameter(f, index) = Value(@ccall libllvm.LLVMGetParam(f.ref::Handle, (index - 1)::Cuint)::API.LLVMValueRef)
parameters(f) = [parameter(f, index) for index in 1:@ccall(libllvm.LLVMCountParams(f.ref::Handle)::Cuint)]
isconstant(variable::Value) = 0 != @ccall libllvm.LLVMIsGlobalConstant(variable.ref::Handle)::Cint
value_type(value::Value) = LLVMType(@ccall libllvm.LLVMTypeOf(value.ref::Handle)::Handle)
dispose(_) = nothing

struct CustomPass
    name::String
    run::Any
end
const ModulePass, NewPMModulePass = CustomPass, CustomPass

ModulePassManager() = ModulePassManager(@ccall(libllvm.LLVMCreatePassManager()::Handle), [])
FunctionPassManager(mod::Module) = FunctionPassManager(
    @ccall libllvm.LLVMCreateFunctionPassManagerForModule(mod.ref::Handle)::Handle
)
add!(pm::ModulePassManager, pass::CustomPass) = push!(pm.closures, pass.run)
run!(pm::FunctionPassManager, f::Function) = 0 !=
    @ccall libllvm.LLVMRunFunctionPassManager(pm.ref::Handle, f.ref::Handle)::Cint

function run!(pm::ModulePassManager, mod::Module)
    changed = 0 != @ccall libllvm.LLVMRunPassManager(pm.ref::Handle, mod.ref::Handle)::Cint
    return any([changed; [run(mod) for run in pm.closures]])
end

@kwdef struct NewPMModulePassManager <: AbstractPassManager
    passes::Vector{String} = []
end

@kwdef struct NewPMPassBuilder <: AbstractPassManager
    passes::Vector{String} = []
    exts::Vector{Handle} = []
    closures::Dict{String, Any} = Dict()
end

add!(pm::AbstractPassManager, pass) = push!(pm.passes, string(pass))
add!(fill::Core.Function, parent::AbstractPassManager, nested) = (fill(nested); append!(parent.passes, nested.passes))
register!(pb::NewPMPassBuilder, pass::CustomPass) = pb.closures[pass.name] = pass.run

function run!(pb::NewPMPassBuilder, mod::Module)
    runner = Libc.Libdl.dlsym(Libc.Libdl.dlopen(ENV["PASS_BUILDER_HELPER"]), :runWithCallback)
    for pass in pb.passes
        runs_with(callback) = @ccall $runner(mod.ref::Handle, callback::Handle, pass::Cstring)::Bool
        haskey(pb.closures, pass) ? pb.closures[pass](mod) : any(runs_with, pb.exts) || error("unknown pass $pass")
    end
end

end
