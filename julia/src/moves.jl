# Changes the address space of chosen values.

"What `f` says of a value of `mod`."
ask(f::Any, mod::Any, value::Handle)::Any = f(value)

call_chooser(value::Handle, data::Handle)::Cuint = new_space(value, data)

function move!(
    move::Function,
    f::Any,
    mod::Any,
    flags::Cuint;
    to::Union{Integer, Nothing} = nothing,
    from::Integer = 0,
)::Bool
    function space_of(value::Handle)::Integer
        answer = ask(f, mod, value)
        isnothing(to) || return answer::Bool ? to : from
        answer === true && throw(ArgumentError("a move needs `to`, or a function that gives each value's new space"))
        return answer === false ? from : something(answer, from)
    end
    chooser = @cfunction(call_chooser, Cuint, (Handle, Handle))
    return on_module((m, data, changed) -> move(m, from, chooser, data, flags, changed), mod, space_of)
end

"""
    move_globals!([wanted,] mod; to, from = 0) -> Bool
    move_globals!(new_space, mod; from = 0) -> Bool

Moves the global variables for which `wanted` is true, or each to the space that `new_space` gives it, unless that is
`nothing`. Their users see a cast back.
"""
move_globals!(f::Any, mod::Any; options...)::Bool = move!(API.LLVMAddrspacesMoveGlobalsTo, f, mod, Cuint(0); options...)

"`move_globals!` for functions."
move_functions!(f::Any, mod::Any; options...)::Bool = move!(
    API.LLVMAddrspacesMoveFunctionsTo,
    f,
    mod,
    Cuint(0);
    options...,
)

"`move_globals!` for allocas."
move_allocas!(f::Any, mod::Any; options...)::Bool = move!(API.LLVMAddrspacesMoveAllocasTo, f, mod, Cuint(0); options...)

"""
`move_globals!` for the pointer parameters of definitions, and with `declarations = true` of those too. Indirect callers
get a wrapper with the old signature, unless `address_taken` is `:move`, `:skip` or `:refuse`.
"""
function move_params!(f::Any, mod::Any; address_taken::Symbol = :wrap, declarations::Bool = false, options...)::Bool
    choices = (
        wrap = Cuint(0),
        move = API.LLVMAddrspacesMoveAddressTaken,
        skip = API.LLVMAddrspacesSkipAddressTaken,
        refuse = API.LLVMAddrspacesRefuseAddressTaken,
    )
    haskey(choices, address_taken) ||
        throw(ArgumentError("`address_taken` must be :wrap, :move, :skip or :refuse, not :$address_taken"))
    flags = choices[address_taken] | declarations * API.LLVMAddrspacesMoveDeclarations
    return move!(API.LLVMAddrspacesMoveParamsTo, f, mod, flags; options...)
end

for move in (:move_globals!, :move_functions!, :move_allocas!, :move_params!)
    @eval $move(mod::Any; to::Integer, options...)::Bool = $move(Returns(true), mod; to, options...)
end
