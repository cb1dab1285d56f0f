# Strips real functions, compiles them and runs them. runtests.jl starts this in a process of its own, in which Julia
# prints each module just before its own pass would strip it.

using InteractiveUtils, LLVMAddrspaces, Test

include("llvm.jl")

function weighted_sum(values)
    total = 0.0
    for index in eachindex(values)
        @inbounds total += index * values[index]
    end
    return total
end

mutable struct Link
    value::Int
    next::Union{Link, Nothing}
end

function sum_of_links(count)
    head = nothing
    for value in 1:count
        head = Link(value, head)
        @ccall jl_gc_collect(2::Cint)::Cvoid
    end
    total = 0
    while head !== nothing
        total, head = total + head.value, head.next
    end
    return total
end

add_ends(values) = @inbounds values[1] + values[end]

function lowered_ir(f, argument)
    emit() = sprint(io -> code_llvm(io, f, (typeof(argument),); raw = true, dump_module = true))
    # Up to 1.11 the optimized IR still has its address spaces.
    VERSION < v"1.12" && return emit()
    printed = mktemp() do path, file
        redirect_stderr(emit, file)
        read(path, String)
    end
    return String(last(filter(contains("@julia_$(nameof(f))_"), split(printed, r"^; \*\*\* IR Dump.*$"m))))
end

@testset "$f" for (f, arguments) in [
        weighted_sum => [rand(100), Float64[]],
        sum_of_links => [40, 0],
        add_ends => [Any[1, 2.5], Any[1 // 2, "unused", 2im]],
    ]
    ir = lowered_ir(f, first(arguments))
    @test occursin("addrspace(10)", ir) && occursin("addrspacecast", ir)
    mod = parse_module(ir)
    @test strip_julia_addrspaces!(mod)
    @test !occursin("addrspace", text_of(mod))
    wrapper = compile(mod, match(r"define .*@(jfptr_\w+|japi1_\w+)", ir)[1])
    for argument in arguments
        @test @ccall($wrapper(f::Any, Any[argument]::Ptr{Any}, 1::UInt32)::Any) == f(argument)
    end
end
