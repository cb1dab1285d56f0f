# Loads the shared library, and finds functions in it and in LLVM.

const Handle = Ptr{Cvoid}

const LOADED = Ref{Ptr{Cvoid}}(C_NULL)
const LOADING = ReentrantLock()

function library_path()::String
    chosen = get(ENV, "LLVM_ADDRSPACES_LIB", "")
    if isempty(chosen)
        chosen = preferred_library()
    end
    return !isempty(chosen) ? expanduser(chosen) : is_current(built_library()) ? built_library() : build()
end

function open_library(path::String)::Ptr{Cvoid}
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

function load()::Ptr{Cvoid}
    library = open_library(library_path())
    problem = @ccall $(dlsym(library, :LLVMAddrspacesCheckLLVM))(llvm_entry(:LLVMContextCreate)::Handle)::Handle
    problem == C_NULL || throw(AddrspacesError(take_message(problem), :wrong_llvm))
    return library
end

function entry(name::Symbol)::Ptr{Cvoid}
    @lock LOADING if LOADED[] == C_NULL
        LOADED[] = load()
    end
    return dlsym(LOADED[], name)
end

llvm_entry(name::Symbol)::Ptr{Cvoid} = dlsym(dlopen(libLLVM), name)
