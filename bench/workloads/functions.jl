# Writes one module for each of some functions of Base, from tiny to large, into the folder ARGS[1].
using InteractiveUtils: code_llvm

const FUNCTIONS = [
    Base.vect => (Int,),
    sum => (Vector{Float64},),
    push! => (Vector{Any}, Any),
    reverse! => (Vector{String}, Int, Int),
    setindex! => (Dict{String,Any}, Any, String),
    Base.rehash! => (Dict{String,Any}, Int),
    Base.print_to_string => (String, Int, Symbol),
    Base.show_datatype => (IOBuffer, DataType, Vector{TypeVar}),
]

for (f, argument_types) in FUNCTIONS
    open(joinpath(ARGS[1], "$(rstrip(string(nameof(f)), '!')).ll"), "w") do file
        code_llvm(file, f, argument_types; optimize=false, raw=true, dump_module=true)
    end
end
