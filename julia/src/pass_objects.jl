# Passes that go into LLVM.jl's `add!`. Their keywords are the options of a pipeline, with `_` for `-`.

"A pass that a pipeline can spell."
struct TextPass
    text::String
end

"A module pass that holds a closure. A nested pass manager needs it registered, like LLVM.jl's custom passes."
struct ClosurePass
    text::String
    run::Function
end

const Pass = Union{TextPass, ClosurePass}

Base.print(io::IO, pass::Pass)::Nothing = print(io, pass.text)

const CLOSURE_COUNT = Threads.Atomic{Int}(0)

# LLVM.jl finds a custom pass by the start of a name, so no name may be the start of another.
ClosurePass(run::Function) = ClosurePass("addrspaces-$(Threads.atomic_add!(CLOSURE_COUNT, 1))-closure", run)

spell(name::String, value::Bool)::Vector{String} = value ? [name] : String[]
spell(name::String, value::UnitRange{<:Integer})::Vector{String} = ["$name=$(first(value))-$(last(value))"]
spell(name::String, values::Union{AbstractVector, Tuple})::Vector{String} = [
    entry
    for value in values
    for entry in spell(name, value)
]

function spell(name::String, value::Union{Integer, Symbol, AbstractString})::Vector{String}
    occursin(r"[;,<>()]", string(value)) &&
        throw(ArgumentError("a pipeline cannot hold $(repr(value)); write `?` for each of ;,<>() or give a function"))
    return ["$name=$value"]
end

function text_pass(name::String; options...)::TextPass
    entries = [entry for (key, value) in options for entry in spell(replace(string(key), '_' => '-'), value)]
    return TextPass(isempty(entries) ? name : "$name<$(join(entries, ';'))>")
end

"The pass of `strip_julia_addrspaces!`."
StripJuliaAddrspacesPass(; options...)::TextPass = text_pass("remove-julia-addrspaces"; options...)

"The pass of `strip_ni!`."
StripNIPass()::TextPass = text_pass("remove-ni")

"The pass of `remove_addrspaces!`. Without a map, every space becomes 0."
RemapAddrspacesPass(; options...)::TextPass = text_pass("remove-addrspaces"; options...)
RemapAddrspacesPass(f::Any; options...)::ClosurePass = ClosurePass(mod -> remove_addrspaces!(mod, f; options...))

"The function pass of `propagate_addrspaces!`."
PropagateAddrspacesPass(; options...)::TextPass = text_pass("propagate-julia-addrspaces"; options...)

"The pass of `narrow_addrspaces!`."
NarrowAddrspacesPass(; options...)::TextPass = text_pass("narrow-addrspaces"; options...)

"The pass of `retarget!`. The passes that follow it keep the pass builder's target machine."
RetargetPass(triple::AbstractString; options...)::ClosurePass = ClosurePass(mod -> retarget!(mod, triple; options...))

"The pass of `lower_base_pointers!`."
LowerBasePointersPass(; options...)::TextPass = text_pass("lower-base-pointers"; options...)

"The pass of `replace_ptrs_with_ints!`."
ReplacePtrsWithIntsPass(; options...)::TextPass = text_pass("replace-ptrs-with-ints"; options...)

for (pass, move) in (
        :MoveGlobalsPass => :move_globals!,
        :MoveFunctionsPass => :move_functions!,
        :MoveParamsPass => :move_params!,
        :MoveAllocasPass => :move_allocas!,
    )
    name = replace(string(move), '_' => '-', '!' => "")
    @eval begin
        @doc "The pass of `$($move)`. Without a function it takes the filters of `$($name)` as keywords." $pass(;
            options...,
        )::TextPass = text_pass($name; options...)
        $pass(f::Any; options...)::ClosurePass = ClosurePass(mod -> $move(f, mod; options...))
    end
end
