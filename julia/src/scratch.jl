# Folders in the depot that `Pkg.gc` collects with this package. Scratch.jl makes the same, but is not in the standard
# library.

spaces_in(depot::String)::String = abspath(depot, "scratchspaces", UUID)

"Where to write. Only the first depot is meant to be changed."
scratch_space(key::String)::String = joinpath(spaces_in(first(DEPOT_PATH)), key)

"The path of `name` in the space `key` of the first depot where it `is_usable`, or else `nothing`."
function find_in_depots(is_usable::Function, key::String, name::String)::Union{String, Nothing}
    for depot in DEPOT_PATH
        path = joinpath(spaces_in(depot), key, name)
        is_usable(path) && return path
    end
    return nothing
end

"The folder is a space that nothing claims, so Pkg collects it if this process is killed."
with_temporary_space(use::Function)::Any = mktempdir(use, mkpath(spaces_in(first(DEPOT_PATH))))

"Makes the folder, and tells Pkg to keep it while this version of the package is installed."
function claim_space(folder::String)::String
    record = Dict(folder => [Dict("time" => Dates.now(), "parent_projects" => [project_file()])])
    log = joinpath(mkpath(joinpath(first(DEPOT_PATH), "logs")), "scratch_usage.toml")
    # In one piece, since other processes append too.
    open(io -> write(io, sprint(TOML.print, record)), log, "a")
    return mkpath(folder)
end
