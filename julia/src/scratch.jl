# Folders in the depot that `Pkg.gc` collects with this package. Scratch.jl makes the same, but is not in the standard
# library.

scratch_space(key::String)::String = abspath(first(DEPOT_PATH), "scratchspaces", UUID, key)

"Makes the folder, and tells Pkg to keep it while this version of the package is installed."
function claim_space(folder::String)::String
    record = Dict(folder => [Dict("time" => Dates.now(), "parent_projects" => [PROJECT_FILE])])
    log = joinpath(mkpath(joinpath(first(DEPOT_PATH), "logs")), "scratch_usage.toml")
    # In one piece, since other processes append too.
    open(io -> write(io, sprint(TOML.print, record)), log, "a")
    return mkpath(folder)
end
