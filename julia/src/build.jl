# Builds the shared library for the running Julia.

libllvm_path()::String = dlpath(dlopen(libLLVM))

function llvm_major()::Int
    # Only LLVM 15, the oldest that Julia 1.10 takes, lacks this function.
    get_version, major = dlsym(dlopen(libLLVM), :LLVMGetVersion; throw_error = false), Ref{Cuint}(15)
    isnothing(get_version) || @ccall $get_version(major::Ref{Cuint}, C_NULL::Ptr{Cuint}, C_NULL::Ptr{Cuint})::Cvoid
    return major[]
end

const LLVM_MAJOR = llvm_major()

function build_folder()::String
    # The library is linked to one file, so each installation of Julia has a build of its own.
    installation = string(hash((libllvm_path(), PACKAGE)); base = 16)
    return joinpath(first(DEPOT_PATH), "scratchspaces", "llvm-addrspaces", "julia-$VERSION-$installation")
end

const LIBRARY_NAME = "$(Sys.iswindows() ? "" : "lib")llvm_addrspaces.$(Libdl.dlext)"

built_library()::String = joinpath(build_folder(), "release", LIBRARY_NAME)

function is_current(library::String)::Bool
    isfile(library) || return false
    is_in_checkout() || return true
    folders = Iterators.flatten(walkdir(joinpath(checkout_folder(), part)) for part in ("src", "include"))
    return all(mtime(joinpath(folder, name)) <= mtime(library) for (folder, _, names) in folders for name in names)
end

has_assertions(libllvm::String)::Bool = isnothing(dlsym(
    dlopen(libllvm),
    :_ZN4llvm24DisableABIBreakingChecksE;
    throw_error = false,
))

function headers_of(config::AbstractString)::Union{String, Nothing}
    isnothing(Sys.which(config)) && return nothing
    version, folder = (readchomp(ignorestatus(`$config $flag`)) for flag in ("--version", "--includedir"))
    return startswith(version, "$LLVM_MAJOR.") && isdir(joinpath(folder, "llvm", "IR")) ? folder : nothing
end

"Julia ships no LLVM headers, but stock ones of the same major version fit."
function installed_headers()::Union{String, Nothing}
    named = get(ENV, "LLVM_ADDRSPACES_INCLUDE_DIR", "")
    isempty(named) || return named
    configs = filter(!isempty, [get(ENV, "LLVM_CONFIG", ""), "llvm-config-$LLVM_MAJOR", "llvm-config"])
    return something(headers_of.(configs)..., Some(nothing))
end

"The installed headers, or else conda-forge's."
find_headers(crate::String)::String = @something installed_headers() headers_of(readchomp(
    `bash $(joinpath(crate, "scripts", "find-llvm")) $LLVM_MAJOR`,
))

has_any(programs::AbstractString...)::Bool = any(program -> !isnothing(Sys.which(program)), programs)

function check_tools(has_headers::Bool)::Nothing
    compiler = first(split(get(ENV, "CXX", "") * " c++"))
    needs = [
        has_any("cargo") => "Rust 1.88 or later, with `cargo` on the PATH; rustup installs it",
        has_any(compiler, get(ENV, "CXX", "c++")) =>
            "a C++17 compiler, as `$compiler` on the PATH or in CXX; such as `apt install g++`",
        (has_headers || has_any("micromamba", "mamba", "conda")) =>
            "the headers of LLVM $LLVM_MAJOR, with their llvm-config on the PATH or in LLVM_CONFIG; " *
                "such as `apt install llvm-$LLVM_MAJOR-dev` or `brew install llvm@$LLVM_MAJOR`",
    ]
    lacking = ["\n  - $what" for (is_there, what) in needs if !is_there]
    isempty(lacking) && return nothing
    return error(
        "To build llvm-addrspaces, install$(join(lacking))\nOr name a built library in the preference `library`.",
    )
end

"Assertions add fields to LLVM's classes, and one header says whether they are on. Gives a folder with the right one."
function assertion_header(headers::String, assertions::Bool, folder::String)::String
    name, setting = joinpath("llvm", "Config", "abi-breaking.h"), "#define LLVM_ENABLE_ABI_BREAKING_CHECKS"
    isfile(joinpath(headers, name)) || error("$headers lacks LLVM's header $name")
    text = replace(read(joinpath(headers, name), String), Regex("$setting [01]") => "$setting $(Int(assertions))")
    copy = joinpath(folder, name)
    mkpath(dirname(copy))
    isfile(copy) && read(copy, String) == text || write(copy, text)
    return folder
end

function compile(crate::String, headers::String, libllvm::String, folder::String)::String
    includes = [assertion_header(headers, has_assertions(libllvm), joinpath(folder, "include")), headers]
    settings = [
        "LLVM_ADDRSPACES_INCLUDE_DIR" => join(includes, Sys.iswindows() ? ';' : ':'),
        "LLVM_ADDRSPACES_LIBLLVM" => libllvm,
        "CARGO_BUILD_TARGET" => nothing,
    ]
    cargo = `cargo rustc --locked --release --lib --crate-type cdylib --no-default-features --target-dir $folder`
    success(pipeline(addenv(Cmd(cargo; dir = crate), settings...); stderr)) ||
        error("Cargo could not build llvm-addrspaces; its reason is above")
    return touch(joinpath(folder, "release", LIBRARY_NAME))
end

"""
    LLVMAddrspaces.build() -> String

Builds the library with Cargo, linked to this Julia's libLLVM, and gives its path. The first use does this by itself.
"""
function build()::String
    libllvm = libllvm_path()
    check_tools(!isnothing(installed_headers()))
    crate = crate_folder(joinpath(build_folder(), "sources"))
    mode = has_assertions(libllvm) ? "with" : "without"
    @info "Building llvm-addrspaces for Julia's LLVM $LLVM_MAJOR $mode assertions"
    return compile(crate, find_headers(crate), libllvm, build_folder())
end
