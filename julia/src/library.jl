# Finds or builds the shared library for the running Julia.

const LLVM_MAJOR = Int(Base.libllvm_version.major)
const CRATE = dirname(dirname(@__DIR__))
const LOADED = Ref{Ptr{Cvoid}}(C_NULL)
const LOADING = ReentrantLock()

function build_folder()::String
    # The library is linked to one file, so each installation of Julia has a build of its own.
    installation = string(hash(Base.libllvm_path()); base=16)
    return joinpath(first(DEPOT_PATH), "scratchspaces", "llvm-addrspaces", "julia-$VERSION-$installation")
end

built_library()::String = joinpath(build_folder(), "release", "libllvm_addrspaces.$(Libdl.dlext)")

"Julia ships no LLVM headers, but stock ones of the same major version fit."
function llvm_config()::String
    chosen = get(ENV, "LLVM_CONFIG", "")
    return isempty(chosen) ? readchomp(`$(joinpath(CRATE, "scripts", "find-llvm")) $LLVM_MAJOR`) : chosen
end

"""
    LLVMAddrspaces.build() -> String

Builds the library with Cargo, linked to this Julia's libLLVM, and gives its path. The first use does this by itself.
"""
function build()::String
    isfile(joinpath(CRATE, "Cargo.toml")) ||
        error("the package is not inside a checkout of llvm-addrspaces; set LLVM_ADDRSPACES_LIB to a built library")
    isnothing(Sys.which("cargo")) && error("building llvm-addrspaces needs `cargo` on the PATH")
    @info "Building llvm-addrspaces for Julia's LLVM $LLVM_MAJOR"
    options = `--locked --release --lib --no-default-features --features llvm$LLVM_MAJOR --target-dir $(build_folder())`
    cargo = Cmd(`cargo build $options`; dir=CRATE)
    run(addenv(cargo, "LLVM_CONFIG" => llvm_config(), "LLVM_ADDRSPACES_LIBLLVM" => String(Base.libllvm_path())))
    return touch(built_library())
end

function is_current(library::String)::Bool
    sources = (joinpath(folder, name) for (folder, _, names) in walkdir(joinpath(CRATE, "src")) for name in names)
    return isfile(library) && isdir(joinpath(CRATE, "src")) && all(source -> mtime(source) <= mtime(library), sources)
end

function load()::Ptr{Cvoid}
    path = get(ENV, "LLVM_ADDRSPACES_LIB", "")
    if isempty(path)
        path = is_current(built_library()) ? built_library() : build()
    end
    # A library that was built with `no-llvm-linking` finds LLVM among the global symbols.
    llvm = dlopen(Base.libllvm_path(), RTLD_LAZY | RTLD_GLOBAL)
    library = dlopen(path, RTLD_LAZY | RTLD_LOCAL)
    check(@ccall $(dlsym(library, :LLVMAddrspacesCheckLLVM))(dlsym(llvm, :LLVMContextCreate)::Ptr{Cvoid})::Ptr{Cvoid})
    return library
end

function entry(name::Symbol)::Ptr{Cvoid}
    @lock LOADING if LOADED[] == C_NULL
        LOADED[] = load()
    end
    return dlsym(LOADED[], name)
end
