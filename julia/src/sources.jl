# Finds the library's sources. Pkg installs only this package's folder of the repository, but keeps a clone of it all.

const PACKAGE = dirname(@__DIR__)
const UUID = Base.PkgId(@__MODULE__).uuid

checkout_folder()::String = dirname(realpath(PACKAGE))

is_in_checkout()::Bool = isfile(joinpath(checkout_folder(), "Cargo.toml"))

"What the manifests of the active environments say of this package, where it comes from a repository."
function manifest_entries()::Vector{Dict{String, Any}}
    entries = Dict{String, Any}[]
    for project in filter(isfile, Base.load_path())
        manifest = Base.project_file_manifest_path(project)
        isnothing(manifest) && continue
        append!(entries, get(get(TOML.parsefile(manifest), "deps", Dict()), "LLVMAddrspaces", []))
    end
    return filter(entry -> haskey(entry, "repo-rev"), entries)
end

function resolve(repository::LibGit2.GitRepo, revision::String)::Union{LibGit2.GitHash, Nothing}
    try
        return LibGit2.revparseid(repository, revision)
    catch problem
        problem isa LibGit2.GitError || rethrow()
        return nothing
    end
end

"The newest commit of the manifest's branch or tag in which the package is the installed one."
function matching_commit(repository::LibGit2.GitRepo, entry::Dict{String, Any})::Union{LibGit2.GitHash, Nothing}
    installed, folder = LibGit2.GitHash(entry["git-tree-sha1"]), get(entry, "repo-subdir", "")
    for place in ("refs/remotes/cache/heads/", "refs/remotes/cache/tags/", "")
        tip = resolve(repository, "$place$(entry["repo-rev"])^{commit}")
        isnothing(tip) && continue
        history = LibGit2.with(
            walker -> LibGit2.map((commit, _) -> commit, walker; oid = tip),
            LibGit2.GitRevWalker(repository),
        )
        position = findfirst(commit -> resolve(repository, "$commit:$folder") == installed, history)
        isnothing(position) || return history[position]
    end
    return nothing
end

function unpack(repository::LibGit2.GitRepo, commit::LibGit2.GitHash, folder::String)::String
    isdir(folder) && return folder
    # Another process may be doing the same.
    partial = mktempdir(mkpath(dirname(folder)))
    GC.@preserve partial begin
        options = LibGit2.CheckoutOptions(;
            checkout_strategy = LibGit2.Consts.CHECKOUT_FORCE | LibGit2.Consts.CHECKOUT_DONT_UPDATE_INDEX,
            target_directory = Base.unsafe_convert(Cstring, partial),
        )
        LibGit2.checkout_tree(repository, LibGit2.GitCommit(repository, commit); options)
    end
    isdir(folder) || mv(partial, folder)
    return folder
end

"The folder of the Rust crate. If the package is not in a checkout, that is unpacked under `scratch`."
function crate_folder(scratch::String)::String
    is_in_checkout() && return checkout_folder()
    clones = [
        clone
        for folder in filter(isdir, joinpath.(DEPOT_PATH, "clones"))
        for clone in readdir(folder; join = true)
    ]
    for entry in manifest_entries(), clone in filter(clone -> isfile(joinpath(clone, "HEAD")), clones)
        folder = LibGit2.with(LibGit2.GitRepo(clone)) do repository
            commit = matching_commit(repository, entry)
            isnothing(commit) ? nothing : unpack(repository, commit, joinpath(scratch, string(commit)))
        end
        isnothing(folder) || return folder
    end
    return error(
        "Pkg's clone of llvm-addrspaces, which has the library's sources, is missing from this depot. " *
            "Add the package again by its URL, or name a built library in the preference `library`.",
    )
end
