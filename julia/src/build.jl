# Builds the shared library for the running Julia.

function build_key()::String
    # The library is linked to one file, so each installation of Julia has a build of its own. Pkg names the folder of
    # an installed package after its contents.
    package = is_in_checkout() ? package_folder() : basename(package_folder())
    return "julia-$VERSION-$(string(hash((libllvm_path(), package)); base = 16))"
end

const LIBRARY_NAME = "$(Sys.iswindows() ? "" : "lib")llvm_addrspaces.$(Libdl.dlext)"

built_library()::Union{String, Nothing} = find_in_depots(is_current, build_key(), LIBRARY_NAME)

"`walkdir` would start a task, which Julia has to compile first."
function last_change(path::String)::Float64
    return isdir(path) ? maximum(last_change, readdir(path; join = true); init = 0.0) : mtime(path)
end

function is_current(library::String)::Bool
    isfile(library) || return false
    is_in_checkout() || return true
    return all(part -> last_change(joinpath(checkout_folder(), part)) <= mtime(library), ("src", "include"))
end

has_any(programs::AbstractString...)::Bool = any(program -> !isnothing(Sys.which(program)), programs)

function check_tools()::Nothing
    can_get_headers = any(!isnothing, (installed_headers(), downloaded_headers(), find_conda()))
    compiler = first(split(get(ENV, "CXX", "") * " c++"))
    needs = [
        has_any("cargo") => "Rust 1.88 or later, with `cargo` on the PATH; rustup installs it",
        has_any(compiler, get(ENV, "CXX", "c++")) =>
            "a C++17 compiler, as `$compiler` on the PATH or in CXX; such as `apt install g++`",
        can_get_headers => "the headers of LLVM $LLVM_MAJOR, $HOW_TO_INSTALL",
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
    return joinpath(folder, "release", LIBRARY_NAME)
end

"""
    LLVMAddrspaces.build(; download_headers) -> String

Builds the library with Cargo, linked to this Julia's libLLVM, and gives its path. The first use does this by itself.
`download_headers` says whether LLVM's headers may be downloaded if none are installed, in place of the preference of
that name and of the question at the prompt.
"""
function build(; download_headers::Union{Bool, Nothing} = nothing)::String
    check_tools()
    headers, libllvm = find_headers(download_headers), libllvm_path()
    mode = has_assertions(libllvm) ? "with" : "without"
    @info "Building llvm-addrspaces for Julia's LLVM $LLVM_MAJOR $mode assertions, which takes a few minutes"
    space = claim_space(scratch_space(build_key()))
    return with_temporary_space() do temporary
        # Only a checkout is built again and again, so only there is Cargo's folder worth keeping.
        crate = is_in_checkout() ? checkout_folder() : clone_into(mkdir(joinpath(temporary, "sources")))
        library = compile(crate, headers, libllvm, joinpath(is_in_checkout() ? space : temporary, "cargo"))
        # A new file, since a running Julia may have loaded the old one.
        mv(cp(library, joinpath(temporary, LIBRARY_NAME)), joinpath(space, LIBRARY_NAME); force = true)
    end
end
