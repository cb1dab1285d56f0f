# An exception must not leave a running pipeline. LLVM keeps a global list of timers that live on that stack, and a
# later pipeline, such as that of Julia's compiler, would write to them. So an error waits until the pipeline has ended.

"One `run!` of a pass builder."
mutable struct Run
    first_error::Union{Nothing, Held, LLVM.LLVMException}
end

"The runs of this task. A custom pass may start one inside another."
runs()::Vector{Run} = get!(Vector{Run}, task_local_storage(), Run)

function hold!(run::Run, error::Exception)::Nothing
    isnothing(run.first_error) && (run.first_error = error)
    return nothing
end

hold_refusal(message::Cstring, run::Handle)::Nothing = hold!(
    unsafe_pointer_to_objref(run)::Run,
    LLVM.LLVMException(unsafe_string(message)),
)

function finish_run(data::Handle)::Nothing
    run = unsafe_pointer_to_objref(data)::Run
    filter!(other -> other !== run, runs())
    run.first_error isa Held && release(run.first_error)
    return isnothing(run.first_error) ? nothing : throw(run.first_error)
end

"It is called with the `llvm::PassBuilder`, which LLVM.jl makes before the timers and destroys after them."
function start_run(builder::Handle)::Nothing
    run = Run(nothing)
    push!(runs(), run)
    finish = @cfunction(finish_run, Cvoid, (Handle,))
    return check(API.LLVMAddrspacesCallAtBuilderEnd(builder, finish, pointer_from_objref(run)))
end

function register_passes(builder::Handle, julia_names::Bool)::Nothing
    handler, run = @cfunction(hold_refusal, Cvoid, (Cstring, Handle)), pointer_from_objref(last(runs()))
    return check(API.LLVMAddrspacesRegisterPassesWithHandler(builder, julia_names, handler, run))
end

register_our_names(builder::Handle)::Nothing = register_passes(builder, false)
register_all_names(builder::Handle)::Nothing = register_passes(builder, true)

function call_module_pass(mod::LLVM.API.LLVMModuleRef, data::Handle)::Bool
    run = last(runs())
    try
        return isnothing(run.first_error) && (unsafe_pointer_to_objref(data)::ClosurePass).run(LLVM.Module(mod))
    catch exception
        hold!(run, hold(exception))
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

"An idle pass ahead of each pass object that holds only text. LLVM's error names it if the builder does not know it."
const REMINDER = ClosurePass("needs-register_addrspaces!", Returns(false))

leave_function(::Handle, ::Handle)::Bool = false

function LLVMAddrspaces.register_addrspaces!(
    pb::LLVM.NewPMPassBuilder;
    julia_names::Bool = false,
)::LLVM.NewPMPassBuilder
    # Loading the library can fail, and that must not happen inside LLVM.
    API.LLVMAddrspacesGetLLVMMajor()
    if !any(pass -> string(pass) == REMINDER.text, pb.custom_passes)
        LLVM.API.LLVMPassBuilderExtensionsPushRegistrationCallbacks(pb.exts, @cfunction(start_run, Cvoid, (Handle,)))
        register_closure!(pb, REMINDER)
        on_function = @cfunction(leave_function, Bool, (Handle, Handle))
        LLVM.API.LLVMPassBuilderExtensionsRegisterFunctionPass(pb.exts, REMINDER.text, on_function, C_NULL)
    end
    register = julia_names ?
        @cfunction(register_all_names, Cvoid, (Handle,)) :
        @cfunction(register_our_names, Cvoid, (Handle,))
    LLVM.API.LLVMPassBuilderExtensionsPushRegistrationCallbacks(pb.exts, register)
    return pb
end

LLVM.register!(pb::LLVM.NewPMPassBuilder, ::TextPass)::Any = register_addrspaces!(pb)
LLVM.register!(pb::LLVM.NewPMPassBuilder, pass::ClosurePass)::Any = register_closure!(register_addrspaces!(pb), pass)

function LLVM.add!(pm::LLVM.AbstractPassManager, pass::Pass)::Any
    pass isa TextPass && check_text(pass.text)
    pm isa LLVM.NewPMPassBuilder && LLVM.register!(pm, pass)
    pass isa TextPass && LLVM.add!(pm, REMINDER.text)
    return LLVM.add!(pm, string(pass))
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
