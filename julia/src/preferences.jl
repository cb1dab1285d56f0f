# Reads this package's preferences. Julia's own reader is private, and Preferences.jl is not in the standard library.

const Table = Dict{String, Any}

function read_first(folder::String, names::String...)::Table
    paths = filter(isfile, [joinpath(folder, name) for name in names])
    return isempty(paths) ? Table() : TOML.parsefile(first(paths))
end

"A project's folder, and then those of the workspaces that hold it."
function with_workspaces(folder::String)::Vector{String}
    folders = [folder]
    while VERSION >= v"1.12" && folder != dirname(folder)
        folder = dirname(folder)
        workspace = get(read_first(folder, "JuliaProject.toml", "Project.toml"), "workspace", Table())
        holds_project = any(path -> samefile(joinpath(folder, path), last(folders)), get(workspace, "projects", ()))
        holds_project && push!(folders, folder)
    end
    return folders
end

"The first setting along the load path, or else `nothing`."
function preference(name::String)::Any
    for project in filter(isfile, Base.load_path()), folder in with_workspaces(dirname(project))
        local_tables = read_first(folder, "JuliaLocalPreferences.toml", "LocalPreferences.toml")
        shared_tables = get(read_first(folder, "JuliaProject.toml", "Project.toml"), "preferences", Table())
        for tables in (local_tables, shared_tables)
            ours = get(tables, "LLVMAddrspaces", Table())
            haskey(ours, name) && return ours[name]
            name in get(ours, "__clear__", ()) && return nothing
        end
    end
    return nothing
end

"The same for a setting that must be a `T`."
function preference(name::String, ::Type{T})::Union{T, Nothing} where {T}
    value = preference(name)
    value isa Union{T, Nothing} || error("LLVMAddrspaces' preference `$name` must be a $T, and is $(repr(value))")
    return value
end
