# Changes the address space of chosen values.

function move!(
    pass::String,
    f::Any,
    mod::Any;
    to::Union{Integer, Nothing} = nothing,
    from::Integer = 0,
    options...,
)::Outcome
    function space_of(value::Handle)::Integer
        answer = f(wrap_like(mod, VALUE, value))
        isnothing(to) || return answer::Bool ? to : from
        answer === true && throw(ArgumentError("a move needs `to`, or a function that gives each value's new space"))
        return answer === false ? from : something(answer, from)
    end
    return run_pass!(mod, pass, space_of, (C_NULL, C_NULL, chooser_pointer()); from, options...)
end

for (values, pass) in (
        :globals => :MoveGlobalsPass,
        :functions => :MoveFunctionsPass,
        :params => :MoveParamsPass,
        :allocas => :MoveAllocasPass,
    )
    name, move = "move-$values", Symbol("move_$(values)!")
    @eval begin
        """
            $($move)([wanted,] mod; to, options...)
            $($move)(new_space, mod; options...)

        Runs `$($name)` on the values that pass its filters and for which `wanted` is true. `new_space` gives each a
        space of its own, or `nothing` to leave it. Their users see a cast back.
        """
        $move(f::Any, mod::Any; options...)::Outcome = move!($name, f, mod; options...)
        $move(mod::Any; options...)::Outcome = run_pass!(mod, $name; options...)

        "The pass of `$($move)`."
        $pass(; options...)::TextPass = text_pass($name; options...)
        $pass(f::Any; options...)::ClosurePass = ClosurePass(mod -> $move(f, mod; options...))
    end
end
