# Carries an exception past the frames of Rust and LLVM, through which it must not unwind.

"An exception that waits, and where it was thrown."
struct Held <: Exception
    exception::Any
    backtrace::Vector
end

Base.showerror(io::IO, held::Held)::Nothing = (
    print(io, "in a callback: ");
    showerror(io, held.exception, held.backtrace);
    nothing
)

"Call it in the `catch` block. An exception that has waited before keeps its first backtrace."
function hold(exception::Any)::Held
    stack = current_exceptions(; backtrace = false)
    cause = length(stack) > 1 ? stack[end - 1].exception : nothing
    return cause isa Held && cause.exception === exception ? cause : Held(exception, catch_backtrace())
end

"Throws the exception itself, so that its type can be caught. Julia shows the first backtrace as its cause."
function release(held::Held)::Union{}
    try
        throw(held)
    catch
        throw(held.exception)
    end
end
