# Keywords become the text of a pipeline, with `-` for `_`. The library reads it, so it knows every option.

bad_option(message::String)::AddrspacesError = AddrspacesError(message, :invalid_argument)

value_text(value::Any)::String = throw(bad_option("no option takes a $(typeof(value))"))
value_text(range::UnitRange{<:Integer})::String = "$(first(range))-$(last(range))"

function value_text(value::Union{Integer, Symbol, AbstractString})::String
    occursin(r"[;,<>()]", string(value)) &&
        throw(ArgumentError("a pipeline cannot hold $(repr(value)); write `?` for each of ;,<>() or give a function"))
    return string(value)
end

spell(key::String, value::Any)::Vector{String} = [value === true ? key : "$key=$(value_text(value))"]
spell(::String, ::Nothing)::Vector{String} = String[]
spell(::String, row::Pair)::Vector{String} = ["$(value_text(row.first))=$(value_text(row.second))"]

function spell(key::String, values::Union{AbstractVector, Tuple, AbstractSet, AbstractDict})::Vector{String}
    key == "spaces" && values isa UnitRange{<:Integer} && return ["$key=$(value_text(values))"]
    # The text cannot tell an empty filter, which should match nothing, from none, which matches all.
    key == "spaces" || !isempty(values) || throw(bad_option("`$key` is an empty list"))
    return String[entry for value in values for entry in spell(key, value)]
end

"It is compiled once, and not for each set of keywords."
function options_text(@nospecialize(options::AbstractDict))::String
    entries, fields = String[], values(options)::NamedTuple
    for key::Symbol in fieldnames(typeof(fields))
        append!(entries, spell(replace(string(key), '_' => '-'), getfield(fields, key))::Vector{String})
    end
    return join(entries, ';')
end

function pass_text(pass::String, @nospecialize(options::AbstractDict))::String
    text = options_text(options)
    return isempty(text) ? pass : "$pass<$text>"
end
