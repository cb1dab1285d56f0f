# Direct calls. Each says whether the module changed.

function removal_flags(; force::Bool=false, keep_null_valid::Bool=false, skip_metadata::Bool=false, threads::Integer=0)::Cuint
    0 <= threads <= 255 || throw(ArgumentError("`threads` must be from 0 to 255, not $threads"))
    return force | keep_null_valid << 1 | skip_metadata << 8 | threads << 16
end

"""
    remove_addrspaces!(mod, f = space -> 0; force = false, keep_null_valid = false, skip_metadata = false, threads = 0) -> Bool
    remove_addrspaces!(mod; ...) do space ... end

Moves every pointer from its address space `n` to `f(n)`. If `f` throws, the module stays as it was.
"""
remove_addrspaces!(mod::Any, f::Any=Returns(0); options...)::Bool = remap!(mod, f; options...)
remove_addrspaces!(f::Function, mod::Any; options...)::Bool = remap!(mod, f; options...)

function remap!(mod::Any, f::Any, remap::Handle=@cfunction(call_map, Cuint, (Cuint, Handle)); options...)::Bool
    flags = removal_flags(; options...)
    return on_module(mod, f) do m, data, changed
        @ccall $(entry(:LLVMAddrspacesRemove))(m::Handle, remap::Handle, data::Handle, flags::Cuint, changed::Ref{Cint})::Handle
    end
end

"`remove_addrspaces!` for Julia's spaces 10 to 13."
remove_julia_addrspaces!(mod::Any; options...)::Bool = remap!(mod, nothing, entry(:LLVMAddrspacesMapJulia); options...)

"Drops the `ni:` part of the data layout."
function remove_ni!(mod::Any)::Bool
    return on_module(mod) do m, _, changed
        @ccall $(entry(:LLVMAddrspacesRemoveNI))(m::Handle, changed::Ref{Cint})::Handle
    end
end

"Runs a pipeline of this library's passes and LLVM's own, such as `\"remove-julia-addrspaces,instcombine\"`."
function run_pipeline!(mod::Any, pipeline::AbstractString; target_machine::Any=C_NULL)::Bool
    run, machine = entry(:LLVMAddrspacesRunPipeline), handle(target_machine)
    return GC.@preserve target_machine on_module(mod) do m, _, changed
        @ccall $run(m::Handle, pipeline::Cstring, machine::Handle, changed::Ref{Cint})::Handle
    end
end

"Makes each access through a pointer in `spaces`, that only ever comes from one other space, use that space."
function propagate_addrspaces!(mod::Any; spaces::UnitRange{<:Integer}=10:13)::Bool
    propagate = entry(:LLVMAddrspacesPropagate)
    return on_module(mod) do m, _, changed
        @ccall $propagate(m::Handle, first(spaces)::Cuint, last(spaces)::Cuint, changed::Ref{Cint})::Handle
    end
end

function move!(name::Symbol, wanted::Any, mod::Any, from::Integer, to::Integer, flags::Integer)::Bool
    predicate = @cfunction(call_predicate, Cint, (Handle, Handle))
    return on_module(mod, wanted) do m, data, changed
        @ccall $(entry(name))(
            m::Handle, from::Cuint, to::Cuint, predicate::Handle, data::Handle, flags::Cuint, changed::Ref{Cint}
        )::Handle
    end
end

"""
    move_globals!([wanted,] mod; to, from = 0) -> Bool

Moves the global variables for whose raw `LLVMValueRef` `wanted` is true. Their users see a cast back.
"""
move_globals!(wanted::Any, mod::Any; to::Integer, from::Integer=0)::Bool =
    move!(:LLVMAddrspacesMoveGlobals, wanted, mod, from, to, 0)

"`move_globals!` for allocas."
move_allocas!(wanted::Any, mod::Any; to::Integer, from::Integer=0)::Bool =
    move!(:LLVMAddrspacesMoveAllocas, wanted, mod, from, to, 0)

"""
`move_globals!` for the pointer parameters of definitions. Indirect callers cannot be updated, so `address_taken` says
what to do with a function that may have some: `:move`, `:skip` or `:refuse`.
"""
function move_params!(wanted::Any, mod::Any; to::Integer, from::Integer=0, address_taken::Symbol=:move)::Bool
    flags = get((move=0, skip=8, refuse=16), address_taken) do
        throw(ArgumentError("`address_taken` must be :move, :skip or :refuse, not :$address_taken"))
    end
    return move!(:LLVMAddrspacesMoveParams, wanted, mod, from, to, flags)
end

for move in (:move_globals!, :move_allocas!, :move_params!)
    @eval $move(mod::Any; options...)::Bool = $move(Returns(true), mod; options...)
end
