# Finds LLVM's headers, or downloads them if the user agrees. Julia ships none, but stock ones of its major version fit.

const HEADERS_KEY = "llvm-$LLVM_MAJOR"

downloaded_headers()::Union{String, Nothing} = find_in_depots(isdir, HEADERS_KEY, "include")

function headers_of(config::AbstractString)::Union{String, Nothing}
    isnothing(Sys.which(config)) && return nothing
    version, folder = (readchomp(ignorestatus(`$config $flag`)) for flag in ("--version", "--includedir"))
    return startswith(version, "$LLVM_MAJOR.") && isdir(joinpath(folder, "llvm", "IR")) ? folder : nothing
end

function installed_headers()::Union{String, Nothing}
    named = get(ENV, "LLVM_ADDRSPACES_INCLUDE_DIR", "")
    isempty(named) || return named
    configs = filter(!isempty, [get(ENV, "LLVM_CONFIG", ""), "llvm-config-$LLVM_MAJOR", "llvm-config"])
    return something(headers_of.(configs)..., Some(nothing))
end

find_conda()::Union{String, Nothing} = something(Sys.which.(["micromamba", "mamba", "conda"])..., Some(nothing))

const HOW_TO_INSTALL = "with their llvm-config on the PATH or in LLVM_CONFIG; " *
    "such as `apt install llvm-$LLVM_MAJOR-dev` or `brew install llvm@$LLVM_MAJOR`"

function agrees_at_prompt(offer::String)::Bool
    print(offer, "\nDownload them? [y/N] ")
    return lowercase(strip(readline())) in ("y", "yes")
end

"Throws unless the caller, the preference or the user at the prompt agrees."
function require_consent(given::Union{Bool, Nothing})::Nothing
    offer = """
        Building llvm-addrspaces needs the headers of LLVM $LLVM_MAJOR, and none are installed.
        $(basename(find_conda())) can get them from conda-forge: a download of about 60 MB, and the channel's index.
        Unpacking takes up to 1 GB for a moment. About 30 MB stay, where `Pkg.gc` can collect them:
          $(scratch_space(HEADERS_KEY))"""
    @something(given, preference("download_headers", Bool), isinteractive() && agrees_at_prompt(offer)) &&
        return nothing
    remedies = """
        To agree, call `LLVMAddrspaces.build(; download_headers = true)`, or set the preference `download_headers`.
        Or install them, $HOW_TO_INSTALL."""
    return error("$offer\n$remedies")
end

"Keeps only the headers. The rest of the package, and the installer's cache, go with a temporary folder."
function download_headers_to(folder::String)::Nothing
    @info "Downloading the headers of LLVM $LLVM_MAJOR from conda-forge"
    with_temporary_space() do temporary
        prefix = joinpath(temporary, "prefix")
        package = `--no-deps --override-channels --channel conda-forge llvmdev=$LLVM_MAJOR`
        settings = [
            "CONDA_PKGS_DIRS" => joinpath(temporary, "packages"),
            "MAMBA_ROOT_PREFIX" => joinpath(temporary, "root"),
            "CONDA_REGISTER_ENVS" => "false",
            "MAMBA_REGISTER_ENVS" => "false",
        ]
        create = addenv(`$(find_conda()) create --yes --quiet --prefix $prefix $package`, settings...)
        success(pipeline(create; stdout = stderr, stderr)) || error("cannot download llvmdev; the reason is above")
        # Another process may have got there first.
        isdir(folder) || mv(joinpath(prefix, Sys.iswindows() ? "Library" : "", "include"), folder)
    end
    return nothing
end

"The installed headers, or else conda-forge's."
function find_headers(consent::Union{Bool, Nothing})::String
    installed = installed_headers()
    isnothing(installed) || return installed
    downloaded, folder = downloaded_headers(), joinpath(scratch_space(HEADERS_KEY), "include")
    isnothing(downloaded) && require_consent(consent)
    something(downloaded, folder) == folder || return downloaded
    claim_space(dirname(folder))
    isnothing(downloaded) && download_headers_to(folder)
    return folder
end
