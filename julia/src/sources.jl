# Finds the library's sources. Pkg installs only this package's folder of the repository.

"It is no constant, because a depot can move along with what Julia has precompiled."
package_folder()::String = pkgdir(LLVMAddrspaces)

project_file()::String = joinpath(package_folder(), "Project.toml")

const UUID = TOML.parsefile(project_file())["uuid"]

checkout_folder()::String = dirname(realpath(package_folder()))

is_in_checkout()::Bool = isfile(joinpath(checkout_folder(), "Cargo.toml"))

"The URL, the revision and the tree that Pkg installed. Another process asks, so that loading this package stays quick."
function origin()::Vector{String}
    script = """using Pkg
        for (uuid, entry) in Pkg.dependencies()
            string(uuid) == "$UUID" && entry.is_tracking_repo &&
                join(stdout, [entry.git_source, entry.git_revision, entry.tree_hash], '\\n')
        end"""
    for project in filter(isfile, Base.load_path())
        ask = addenv(
            `$(joinpath(Sys.BINDIR, "julia")) --startup-file=no --project=$project -e $script`,
            "JULIA_LOAD_PATH" => nothing,
        )
        answer = readlines(ignorestatus(ask))
        isempty(answer) || return answer
    end
    return error("Add LLVMAddrspaces by its URL, or name a built library in the preference `library`.")
end

function resolve(repository::LibGit2.GitRepo, revision::String)::Union{LibGit2.GitHash, Nothing}
    object = try
        LibGit2.GitObject(repository, revision)
    catch problem
        # The type of LibGit2's errors is not public.
        problem isa InterruptException && rethrow()
        return nothing
    end
    return LibGit2.with(found -> LibGit2.GitHash(found), object)
end

"The newest commit of a branch or a tag in which this package's folder is the installed `tree`."
function matching_commit(repository::LibGit2.GitRepo, revision::String, tree::String)::LibGit2.GitHash
    tip = @something resolve(repository, "origin/$revision^{commit}") resolve(repository, "$revision^{commit}") error(
        "$revision is gone from llvm-addrspaces' repository; run `Pkg.update()`",
    )
    history = LibGit2.with(
        walker -> LibGit2.map((commit, _) -> commit, walker; oid = tip),
        LibGit2.GitRevWalker(repository),
    )
    position = findfirst(commit -> resolve(repository, "$commit:julia") == LibGit2.GitHash(tree), history)
    return history[
        @something position error("$revision no longer has this version of LLVMAddrspaces; run `Pkg.update()`")
    ]
end

"Clones the repository into the empty `folder`, at the commit that the installed package is from."
function clone_into(folder::String)::String
    url, revision, tree = origin()
    LibGit2.with(LibGit2.clone(url, folder)) do repository
        LibGit2.checkout!(repository, string(matching_commit(repository, revision, tree)))
    end
    return folder
end
