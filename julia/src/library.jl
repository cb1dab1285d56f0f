# Chooses the shared library, loads it, and finds functions in it.

const LOADED = Ref{Handle}(C_NULL)
const LOADING = ReentrantLock()

"The functions of the C ABI."
const ENTRY_POINTS = Symbol[]

"LLVM.jl's libLLVMExtra, which may embed the library. The extension sets it."
const LLVM_EXTRA = Ref{Handle}(C_NULL)

function named_library()::String
    path = get(ENV, "LLVM_ADDRSPACES_LIB", "")
    return expanduser(isempty(path) ? something(preference("library", String), "") : path)
end

function open_library(path::String)::Handle
    flags = RTLD_LAZY | RTLD_LOCAL | RTLD_DEEPBIND
    try
        return dlopen(path, flags)
    catch problem
        occursin(r"undefined symbol|symbol not found"i, sprint(showerror, problem)) || rethrow()
    end
    # Only a library that was built with `no-llvm-linking` needs LLVM among the global symbols.
    dlopen(libLLVM, RTLD_LAZY | RTLD_GLOBAL)
    return dlopen(path, flags)
end

has_every_pass(library::Handle)::Bool = all(name -> has_symbol(library, name), ENTRY_POINTS)

"Gives null if there is none. An embedded copy that lacks some passes gives way to one that has been built."
function existing_library()::Handle
    named, extra = named_library(), LLVM_EXTRA[]
    isempty(named) || return open_library(named)
    is_embedded = extra != C_NULL && has_symbol(extra, :LLVMAddrspacesCheckLLVM)
    is_embedded && has_every_pass(extra) && return extra
    built = built_library()
    isnothing(built) || return open_library(built)
    return is_embedded ? extra : C_NULL
end

"Gives null if there is none and none may be built."
function load(may_build::Bool)::Handle
    LOADED[] == C_NULL || return LOADED[]
    library = existing_library()
    if library == C_NULL
        may_build || return C_NULL
        # This keeps Julia from compiling the code of the build along with every caller.
        library = open_library(Base.invokelatest(build)::String)
    end
    problem = @ccall $(dlsym(library, :LLVMAddrspacesCheckLLVM))(llvm_entry(:LLVMContextCreate)::Handle)::Handle
    problem == C_NULL || throw(AddrspacesError(take_message(problem), :wrong_llvm))
    return LOADED[] = library
end

"""
    LLVMAddrspaces.is_available(; only_julia_passes = false) -> Bool

Says whether a library with every pass is there and loads. It never builds or downloads anything, so a precompile workload
can ask. With `only_julia_passes`, removal, `strip_ni!` and propagation are enough.
"""
function is_available(; only_julia_passes::Bool = false)::Bool
    try
        library = @lock LOADING load(false)
        return library != C_NULL && (only_julia_passes || has_every_pass(library))
    catch problem
        problem isa InterruptException && rethrow()
        return false
    end
end

"Adds the remedy to the message that the loaded copy lacks a pass."
with_remedy(
    problem::String,
)::String = "$problem. For one with every pass, call `LLVMAddrspaces.build()` and start Julia again"

function entry(name::Symbol)::Handle
    library = @lock LOADING load(true)
    found = dlsym(library, name; throw_error = false)
    isnothing(found) && throw(AddrspacesError(with_remedy("$(dlpath(library)) lacks $name"), :invalid_argument))
    return found
end
