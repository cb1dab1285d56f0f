# Every file test of one pass runs as text, and with its options as keywords. The Rust tests check that these files
# cover every option.

using LLVMAddrspaces, Test

include("../../julia/test/llvm.jl")

holds(mod, part) = occursin(part, text_of(mod))

const FUNCTIONS = Dict(
    "remove-julia-addrspaces" => strip_julia_addrspaces!,
    "remove-addrspaces" => remove_addrspaces!,
    "remap-addrspaces" =>
        (mod; spaces, options...) -> remove_addrspaces!(
            mod,
            Dict(from => to for (range, to) in spaces for from in range);
            options...,
        ),
    "remove-ni" => strip_ni!,
    "propagate-julia-addrspaces" => propagate_addrspaces!,
    "narrow-addrspaces" => narrow_addrspaces!,
    "lower-generic-pointers" => lower_generic_pointers!,
    "retarget" => (mod; triple, options...) -> retarget!(mod, triple; options...),
    "move-globals" => move_globals!,
    "move-functions" => move_functions!,
    "move-params" => move_params!,
    "move-allocas" => move_allocas!,
    "pack-variables" => pack_variables!,
    "unpack-params" => unpack_params!,
    "lower-base-pointers" => lower_base_pointers!,
    "split-derived-pointers" => split_derived_pointers!,
    "replace-ptrs-with-ints" => replace_ptrs_with_ints!,
    "verify-ptrs-as-ints" => verify_ptrs_as_ints,
)

function as_julia_value(text)
    bounds = tryparse.(Int, split(text, '-'))
    return any(isnothing, bounds) ? text : length(bounds) == 1 ? only(bounds) : bounds[1]:bounds[2]
end

function as_keywords(options)
    keywords = Dict{Symbol, Any}()
    for entry in split(options, ';'; keepempty = false)
        key, values... = strip.(split(entry, '='; limit = 2))
        value = isempty(values) ? true : as_julia_value(only(values))
        key, value = isdigit(key[1]) ?
            (:spaces, Any[as_julia_value(key) => value]) :
            (Symbol(replace(key, '-' => '_')), value)
        keywords[key] = haskey(keywords, key) ? Any[vec_of(keywords[key]); vec_of(value)] : value
    end
    return keywords
end

vec_of(value) = value isa Vector ? value : Any[value]

function result_or_message(change, source)
    mod = parse_module(source)
    try
        change(mod)
    catch problem
        return problem.message
    end
    return text_of(mod)
end

@testset "keywords do what the text does" begin
    compared = 0
    for (folder, _, names) in walkdir(joinpath(@__DIR__, "..", "files")), name in names
        source = read(joinpath(folder, name), String)
        pass, versions = match(r"^; passes: ([a-z-]+)(?:<([^>]*)>)?$"m, source),
            match(r"^; llvm: (\d+)-(\d*)$"m, source)
        isnothing(pass) && continue
        parse(Int, versions[1]) <= Base.libllvm_version.major <= something(tryparse(Int, versions[2]), 99) || continue
        options = something(pass[2], "")
        by_keywords = result_or_message(mod -> FUNCTIONS[pass[1]](mod; as_keywords(options)...), source)
        # A pipeline puts the pass ahead of a message.
        @test endswith(result_or_message(mod -> run_pipeline!(mod, "$(pass[1])<$options>"), source), by_keywords)
        compared += 1
    end
    @test compared > 150

    mod = parse_module("@table = constant i64 1 @counter = global i64 0")
    @test_throws "disagree" narrow_addrspaces!(mod; generic = 11, no_clone = true, clone_limit = 4)
    @test_throws "unknown option 'forse=false'" strip_julia_addrspaces!(mod; forse = false)
    @test move_globals!(Returns(3), mod; name = "c*") &&
        holds(mod, "@counter = addrspace(3)") &&
        holds(mod, "@table = constant")
    @test move_params!(mod; to = 1, index = 9, report = true).unmatched_filters == ["move-params<index=9>"]
end
