# Carries handles, errors and closures across the C ABI.

const Handle = Ptr{Cvoid}

"A refusal or a bad argument. The pass that raised it has not changed the module."
struct AddrspacesError <: Exception
    message::String
end

Base.showerror(io::IO, error::AddrspacesError)::Nothing = print(io, "AddrspacesError: ", error.message)

handle(pointer::Ptr)::Handle = Handle(pointer)
handle(object::Any)::Handle = Handle(object.ref)

llvm_entry(name::Symbol)::Ptr{Cvoid} = dlsym(dlopen(Base.libllvm_path()), name)

function take_message(error::Handle)::String
    text = @ccall $(llvm_entry(:LLVMGetErrorMessage))(error::Handle)::Cstring
    message = unsafe_string(text)
    @ccall $(llvm_entry(:LLVMDisposeErrorMessage))(text::Cstring)::Cvoid
    return message
end

check(error::Handle)::Nothing = error == C_NULL ? nothing : throw(AddrspacesError(take_message(error)))

"A closure that the library calls. An exception must not unwind through Rust, so it waits here."
mutable struct Callback
    const f::Any
    thrown::Union{Nothing,Some}
end

Callback(f::Any) = Callback(f, nothing)

function answer(ask::Function, data::Handle, giving_up::T)::T where {T}
    callback = unsafe_pointer_to_objref(data)::Callback
    try
        return convert(T, ask(callback.f))::T
    catch exception
        callback.thrown = Some(exception)
        return giving_up
    end
end

call_map(space::Cuint, data::Handle)::Cuint = answer(f -> f(Int(space)), data, typemax(Cuint))
call_predicate(value::Handle, data::Handle)::Cint = answer(f -> f(value)::Bool, data, Cint(-1))

"Runs `call(module, data, changed)`, which gives an error handle, and says whether the module changed."
function on_module(call::Function, mod::Any, f::Any=nothing)::Bool
    callback, changed = Callback(f), Ref{Cint}(0)
    error = GC.@preserve mod callback call(handle(mod), pointer_from_objref(callback), changed)
    if !isnothing(callback.thrown)
        error == C_NULL || take_message(error)
        throw(something(callback.thrown))
    end
    check(error)
    return changed[] != 0
end
