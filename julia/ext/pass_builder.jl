# An exception must not leave a running pipeline. LLVM keeps a global list of timers that live on that stack, and a
# later pipeline, such as that of Julia's compiler, would write to them. So an error waits until the pipeline has ended.

"One `run!` of a pass builder."
mutable struct Run
    const watches::Vector{Any}
    first_error::Union{Nothing, Some}
end

"A context whose errors go to `run`, with the diagnostic handler that it had before."
mutable struct Watch
    const run::Run
    const context::LLVM.Context
    const handler::Handle
    const data::Handle
end

"The runs of this task. A custom pass may start one inside another."
runs()::Vector{Run} = get!(Vector{Run}, task_local_storage(), Run)

function hold!(run::Run, exception::Any)::Nothing
    isnothing(run.first_error) && (run.first_error = Some(exception))
    return nothing
end

function on_diagnostic(pointer::LLVM.API.LLVMDiagnosticInfoRef, data::Handle)::Nothing
    watch, diagnostic = unsafe_pointer_to_objref(data)::Watch, LLVM.DiagnosticInfo(pointer)
    if LLVM.severity(diagnostic) == LLVM.API.LLVMDSError
        hold!(watch.run, LLVM.LLVMException(LLVM.message(diagnostic)))
    elseif watch.handler != C_NULL
        @ccall $(watch.handler)(pointer::Handle, watch.data::Handle)::Cvoid
    elseif LLVM.severity(diagnostic) == LLVM.API.LLVMDSWarning
        @warn LLVM.message(diagnostic)
    end
    return nothing
end

function watch!(run::Run, context::LLVM.Context)::Nothing
    any(watch -> watch.context == context, run.watches) && return nothing
    handler, data = LLVM.API.LLVMContextGetDiagnosticHandler(context), LLVM.API.LLVMContextGetDiagnosticContext(context)
    push!(run.watches, Watch(run, context, handler, data))
    ours = @cfunction(on_diagnostic, Cvoid, (LLVM.API.LLVMDiagnosticInfoRef, Handle))
    return LLVM.API.LLVMContextSetDiagnosticHandler(context, ours, pointer_from_objref(last(run.watches)))
end

function finish_run(data::Handle)::Nothing
    run = unsafe_pointer_to_objref(data)::Run
    filter!(other -> other !== run, runs())
    for watch in run.watches
        LLVM.API.LLVMContextSetDiagnosticHandler(watch.context, watch.handler, watch.data)
    end
    return isnothing(run.first_error) ? nothing : throw(something(run.first_error))
end

"It is called with the `llvm::PassBuilder`, which LLVM.jl makes before the timers and destroys after them."
function start_run(builder::Handle)::Nothing
    run = Run([], nothing)
    push!(runs(), run)
    # A pass that is given as a string shows us no module, so the active contexts have to stand for its own.
    active, thread_safe = LLVM.context(; throw_error = false), LLVM.ts_context(; throw_error = false)
    isnothing(active) || watch!(run, active)
    isnothing(thread_safe) || watch!(run, LLVM.context(thread_safe))
    finish = @cfunction(finish_run, Cvoid, (Handle,))
    return check(API.LLVMAddrspacesCallAtBuilderEnd(builder, finish, pointer_from_objref(run)))
end

function call_module_pass(mod::LLVM.API.LLVMModuleRef, data::Handle)::Bool
    run = last(runs())
    try
        return isnothing(run.first_error) && (unsafe_pointer_to_objref(data)::ClosurePass).run(LLVM.Module(mod))
    catch exception
        hold!(run, exception)
        return false
    end
end

"LLVM.jl's own thunk for a custom pass dies with the first `run!`, yet is called by the second. So ours comes first."
function register_closure!(pb::LLVM.NewPMPassBuilder, pass::ClosurePass)::Nothing
    call, data = @cfunction(call_module_pass, Bool, (LLVM.API.LLVMModuleRef, Handle)), pointer_from_objref(pass)
    LLVM.API.LLVMPassBuilderExtensionsRegisterModulePass(pb.exts, pass.text, call, data)
    # This only keeps the pass alive.
    LLVM.register!(pb, LLVM.NewPMModulePass(pass.text, pass))
    return nothing
end

function watch_module(mod::LLVM.Module)::Bool
    watch!(last(runs()), LLVM.context(mod))
    return false
end

function watch_function(f::LLVM.API.LLVMValueRef, ::Handle)::Bool
    watch!(last(runs()), LLVM.context(LLVM.Value(f)))
    return false
end

"It goes ahead of each pass object that holds only text. LLVM's error shows its name if the builder does not know it."
const WATCH_PASS = ClosurePass("needs-register_addrspaces!", watch_module)

function LLVMAddrspaces.register_addrspaces!(
    pb::LLVM.NewPMPassBuilder;
    julia_names::Bool = false,
)::LLVM.NewPMPassBuilder
    LLVM.API.LLVMPassBuilderExtensionsPushRegistrationCallbacks(pb.exts, pass_builder_callback(; julia_names))
    if !any(pass -> string(pass) == WATCH_PASS.text, pb.custom_passes)
        LLVM.API.LLVMPassBuilderExtensionsPushRegistrationCallbacks(pb.exts, @cfunction(start_run, Cvoid, (Handle,)))
        register_closure!(pb, WATCH_PASS)
        on_function = @cfunction(watch_function, Bool, (LLVM.API.LLVMValueRef, Handle))
        LLVM.API.LLVMPassBuilderExtensionsRegisterFunctionPass(pb.exts, WATCH_PASS.text, on_function, C_NULL)
    end
    return pb
end

LLVM.register!(pb::LLVM.NewPMPassBuilder, ::TextPass)::Any = register_addrspaces!(pb)
LLVM.register!(pb::LLVM.NewPMPassBuilder, pass::ClosurePass)::Any = register_closure!(register_addrspaces!(pb), pass)

function LLVM.add!(pm::LLVM.AbstractPassManager, pass::Pass)::Any
    pass isa TextPass && check_text(pass.text)
    pm isa LLVM.NewPMPassBuilder && LLVM.register!(pm, pass)
    pass isa TextPass && LLVM.add!(pm, WATCH_PASS.text)
    return LLVM.add!(pm, pass.text)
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
