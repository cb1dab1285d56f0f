"Stands in for LLVM.jl where that is not installed. It has only the names that the extension and its tests use."
module LLVM

const libllvm = String(Base.libllvm_path())
const Handle = Ptr{Cvoid}

module API
    using ..LLVM: Handle, libllvm

    for kind in (:Module, :Value, :Type, :PassManager, :TargetMachine, :Context, :DiagnosticInfo)
        opaque = Symbol(:LLVMOpaque, kind)
        @eval abstract type $opaque end
        @eval const $(Symbol(:LLVM, kind, :Ref)) = Ptr{$opaque}
    end
    const LLVMDSError, LLVMDSWarning = 0, 1

    libLLVMExtra = ""
    __init__() = global libLLVMExtra = get(ENV, "STAND_IN_LIBLLVMEXTRA", libllvm)

    LLVMContextGetDiagnosticHandler(context) = @ccall libllvm.LLVMContextGetDiagnosticHandler(
        context.ref::Handle,
    )::Handle
    LLVMContextSetDiagnosticHandler(context, handler, data) = @ccall libllvm.LLVMContextSetDiagnosticHandler(
        context.ref::Handle,
        handler::Handle,
        data::Handle,
    )::Cvoid

    "Like the real one, it keeps only pointers, and keeps them from one run to the next."
    @kwdef struct Extensions
        hooks::Vector{Handle} = []
        passes::Vector{Tuple{Ptr{UInt8}, Handle, Handle, Bool}} = []
    end
    keep(exts, name, rest...) = push!(exts.passes, (pointer(name), rest...))
    LLVMPassBuilderExtensionsPushRegistrationCallbacks(exts, hook) = push!(exts.hooks, hook)
    LLVMPassBuilderExtensionsRegisterModulePass(exts, name, call, data) = keep(exts, name, call, data, false)
    LLVMPassBuilderExtensionsRegisterFunctionPass(exts, name, call, data) = keep(exts, name, call, data, true)
end

module Interop end

abstract type Value end
abstract type PassManager end
abstract type AbstractPassManager end

for (name, parent, kind) in [
        (:Module, Any, :Module),
        (:LLVMType, Any, :Type),
        (:TargetMachine, Any, :TargetMachine),
        (:Context, Any, :Context),
        (:DiagnosticInfo, Any, :DiagnosticInfo),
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

struct LLVMException <: Exception
    info::String
end
Base.showerror(io::IO, error::LLVMException) = print(io, "LLVM error: ", error.info)

severity(diagnostic) = @ccall libllvm.LLVMGetDiagInfoSeverity(diagnostic.ref::Handle)::Cint
message(diagnostic) = unsafe_string(@ccall libllvm.LLVMGetDiagInfoDescription(diagnostic.ref::Handle)::Cstring)

function throw_or_warn(pointer, _)
    diagnostic = DiagnosticInfo(pointer)
    severity(diagnostic) == API.LLVMDSError && throw(LLVMException(message(diagnostic)))
    severity(diagnostic) == API.LLVMDSWarning && @warn message(diagnostic)
    return nothing
end

function Context(use::Core.Function)
    context = Context(@ccall libllvm.LLVMContextCreate()::Handle)
    API.LLVMContextSetDiagnosticHandler(context, @cfunction(throw_or_warn, Cvoid, (Handle, Handle)), C_NULL)
    return task_local_storage(() -> use(context), Context, context)
end

context() = task_local_storage(Context)
context(mod::Module) = Context(@ccall libllvm.LLVMGetModuleContext(mod.ref::Handle)::Handle)

struct DataLayout
    text::String
end
Base.string(layout::DataLayout) = layout.text

function Base.parse(::Type{Module}, text::String)
    buffer = @ccall libllvm.LLVMCreateMemoryBufferWithMemoryRangeCopy(
        text::Cstring,
        sizeof(text)::Csize_t,
        ""::Cstring,
    )::Handle
    mod = Ref{Handle}()
    @assert 0 ==
        @ccall libllvm.LLVMParseIRInContext(
            context().ref::Handle,
            buffer::Handle,
            mod::Ref{Handle},
            C_NULL::Handle,
        )::Cint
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
Base.string(pass::CustomPass) = pass.name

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

struct NestedManager <: AbstractPassManager
    kind::String
    passes::Vector{String}
end
NewPMModulePassManager() = NestedManager("module", [])
NewPMFunctionPassManager() = NestedManager("function", [])
Base.string(pm::NestedManager) = "$(pm.kind)($(join(pm.passes, ',')))"

@kwdef struct NewPMPassBuilder <: AbstractPassManager
    passes::Vector{String} = []
    exts::API.Extensions = API.Extensions()
    custom_passes::Vector{CustomPass} = []
end

add!(pm::AbstractPassManager, pass) = push!(pm.passes, string(pass))
add!(fill::Core.Function, parent::AbstractPassManager, nested) = (fill(nested); add!(parent, nested))
register!(pb::NewPMPassBuilder, pass::CustomPass) = push!(pb.custom_passes, pass)

"The real package frees a thunk when its run ends. These stay, so that a late call is an error and no crash."
const THUNKS = Ref{Any}[]

call_custom(mod, thunk) = something(unsafe_pointer_to_objref(thunk)[])(Module(mod))::Bool

function run!(pb::NewPMPassBuilder, unit::Union{Module, Function})
    runner = Libc.Libdl.dlsym(Libc.Libdl.dlopen(ENV["PASS_BUILDER_HELPER"]), :runPipeline)
    thunks, call = [Ref{Any}(pass.run) for pass in pb.custom_passes], @cfunction(call_custom, Bool, (Handle, Handle))
    append!(THUNKS, thunks)
    for (pass, thunk) in zip(pb.custom_passes, thunks)
        API.LLVMPassBuilderExtensionsRegisterModulePass(pb.exts, pass.name, call, pointer_from_objref(thunk))
    end
    mod, f = unit isa Module ? (unit.ref, C_NULL) : (C_NULL, unit.ref)
    problem = GC.@preserve pb @ccall $runner(
        mod::Handle,
        f::Handle,
        join(pb.passes, ',')::Cstring,
        pb.exts.hooks::Ptr{Handle},
        length(pb.exts.hooks)::Csize_t,
        pb.exts.passes::Handle,
        length(pb.exts.passes)::Csize_t,
    )::Handle
    foreach(thunk -> thunk[] = nothing, thunks)
    problem == C_NULL && return nothing
    throw(LLVMException(unsafe_string(@ccall libllvm.LLVMGetErrorMessage(problem::Handle)::Cstring)))
end

end
