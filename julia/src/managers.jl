# Hooks into LLVM's two pass managers. There a refusal is an error diagnostic on the context.

"The maps of the passes that still exist."
const LIVE_MAPS = Set{Callback}()
const LIVE_MAPS_LOCK = Threads.SpinLock()

function call_pass_map(space::Cuint, data::Handle)::Cuint
    target = call_map(space, data)
    callback = unsafe_pointer_to_objref(data)::Callback
    if !isnothing(callback.thrown)
        # No caller is waiting for the exception, and the diagnostic cannot carry it.
        @error "The map of an llvm-addrspaces pass threw" exception = (
            callback.thrown.exception,
            callback.thrown.backtrace,
        )
        callback.thrown = nothing
    end
    return target
end

function release_map(data::Handle)::Nothing
    @lock LIVE_MAPS_LOCK delete!(LIVE_MAPS, unsafe_pointer_to_objref(data)::Callback)
    return nothing
end

"""
    add_legacy_pass!(pm, pass = "remove-julia-addrspaces")
    add_legacy_pass!(pm, f; options...)

Adds one of this library's passes, or `remove_addrspaces!` with the map `f`, to a legacy module pass manager.
"""
add_legacy_pass!(pm::Any, pass::AbstractString = "remove-julia-addrspaces")::Nothing = add_legacy_text!(pm, pass)
add_legacy_pass!(pm::Any, pass::TextPass)::Nothing = add_legacy_text!(pm, pass.text)
add_legacy_pass!(pm::Any, f::Any; options...)::Nothing = add_legacy_map!(pm, f; options...)

add_legacy_text!(pm::Any, pass::AbstractString)::Nothing = check(
    GC.@preserve pm API.LLVMAddrspacesAddLegacyPass(handle(PASS_MANAGER, pm), pass)
)

function add_legacy_map!(pm::Any, f::Any; options...)::Nothing
    manager, text, callback = handle(PASS_MANAGER, pm), options_text(options), Callback(as_map(f))
    remap, dispose = @cfunction(call_pass_map, Cuint, (Cuint, Handle)), @cfunction(release_map, Cvoid, (Handle,))
    @lock LIVE_MAPS_LOCK push!(LIVE_MAPS, callback)
    data = pointer_from_objref(callback)
    return check(GC.@preserve pm API.LLVMAddrspacesAddLegacyRemapPassWithOptions(manager, remap, data, dispose, text))
end

"Throws if `pass` has a bad option. A pass builder would only call the pass unknown."
function check_text(pass::AbstractString)::Nothing
    pm = @ccall $(llvm_entry(:LLVMCreatePassManager))()::Handle
    try
        return add_legacy_text!(pm, pass)
    finally
        @ccall $(llvm_entry(:LLVMDisposePassManager))(pm::Handle)::Cvoid
    end
end

"""
    pass_builder_callback(; julia_names = false) -> Ptr{Cvoid}

The C function that teaches an `llvm::PassBuilder *` this library's passes. With `julia_names` it also takes over
`RemoveJuliaAddrspaces`, `RemoveAddrspaces`, `RemoveNI` and `PropagateJuliaAddrspaces`.
"""
pass_builder_callback(; julia_names::Bool = false)::Ptr{Cvoid} = entry(
    julia_names ? :LLVMAddrspacesRegisterPassesWithJuliaNames : :LLVMAddrspacesRegisterPasses,
)

"""
    register_addrspaces!(pb::LLVM.NewPMPassBuilder; julia_names = false) -> pb

Teaches one of LLVM.jl's pass builders all of this library's passes. `julia_names` is that of `pass_builder_callback`.
"""
function register_addrspaces! end
