# Julia's public API is what it exports, marks as public, or describes in its manual.

using LLVMAddrspaces: Dates, LibGit2

const OWNERS = Dict(string(nameof(owner)) => owner for owner in (Base, Core, Dates, LibGit2, Libc, Libdl, Sys, Threads))

texts_under(folders...) = [
    read(joinpath(folder, name), String)
    for top in folders
    for (folder, _, names) in walkdir(top)
    for name in names
]

"Each `Module.name` in the package's source, its scripts included."
qualified_names() = Set(
    (found[1], found[2])
    for text in texts_under(joinpath.(pkgdir(LLVMAddrspaces), ["src", "ext"])...)
    for found in eachmatch(r"(?<![\w.])([A-Z]\w+)\.(@?[A-Za-z_][\w!]*)", text)
)

@testset "only public names of Julia and Pkg" begin
    manual, used = join(texts_under(joinpath.(MANUAL, ["base", "stdlib"])...)), qualified_names()
    is_public(owner, name) = Symbol(name) in names(OWNERS[owner]) || contains(manual, "$owner.$name</code></a>")
    @test ("Base", "load_path") in used
    @test isempty(["$owner.$name" for (owner, name) in used if haskey(OWNERS, owner) && !is_public(owner, name)])
    # Pkg has a manual of its own, which describes these.
    @test [name for (owner, name) in used if owner == "Pkg"] ⊆ ["dependencies", "gc", "update"]
end
