# Compiles the usual calls ahead. The library need not be there yet, so nothing here may load it.

let preferences = """
    [LLVMAddrspaces]
    library = "path" # The parser is compiled piece by piece, as it meets each kind of value.
    values = [1, true, 'text', {key = 1.0}]
    [[more.tables]]
    """
    TOML.parse(preferences)
    preference("library")
    built_library()
    is_current(project_file())
    options_text(pairs((; to = 1, force = true, name = "text", space = :local, index = [0], spaces = 10:13)))
end

"Compiles the calls for a module of this type."
function precompile_for(::Type{T})::Nothing where {T}
    for pass in (strip_julia_addrspaces!, strip_ni!, remove_addrspaces!, propagate_addrspaces!)
        precompile(pass, (T,))
    end
    precompile(run_pipeline!, (T, String))
    return nothing
end

precompile_for(Handle)
precompile(is_available, ())
precompile(get, (Table, String, Tuple{}))
precompile(run_text!, (Handle, String, Callback, NTuple{3, Handle}))
precompile(check_text, (String,))
