# The blocks of packed variables in a report.

"""
Memory that the host provides for packed variables: once for each work group if it is local, and otherwise once. Sizes
and offsets are in bytes.
"""
struct Block
    space::Int
    size::Int
    alignment::Int
    "Each variable's name, with its offset."
    variables::Vector{Pair{String, Int}}
    "Each kernel that needs it, with the position of the parameter, counted from 0. With a hook that is `nothing`."
    kernels::Vector{Pair{String, Union{Int, Nothing}}}
    "The kernel that must run first, with one work item, to write the initial values."
    initializer::Union{String, Nothing}
    "What its space was for: `:local`, `:global` or `:constant`, if it was one of those."
    role::Union{Symbol, Nothing}
end

"`LLVMAddrspacesBlockEntry`."
const CEntry = Tuple{Cstring, Int64}

"`LLVMAddrspacesBlock`."
const CBlock = Tuple{Cuint, UInt64, UInt64, Ptr{CEntry}, Csize_t, Ptr{CEntry}, Csize_t, Cstring}

function blocks_of(report::Handle)::Vector{Block}
    entries(first::Ptr{CEntry}, count::Csize_t)::Vector = [
        unsafe_string(name) => (position < 0 ? nothing : position)
        for (name, position) in (unsafe_load(first, n) for n in 1:count)
    ]
    return map(1:API.LLVMAddrspacesReportNumBlocks(report)) do n
        space, size, alignment, variables, variable_count, kernels, kernel_count, initializer = unsafe_load(
            Ptr{CBlock}(API.LLVMAddrspacesReportBlocks(report)),
            n,
        )
        name = initializer == C_NULL ? nothing : unsafe_string(initializer)
        word = API.LLVMAddrspacesReportBlockRole(report, n - 1)
        role = word == C_NULL ? nothing : Symbol(unsafe_string(word))
        Block(space, size, alignment, entries(variables, variable_count), entries(kernels, kernel_count), name, role)
    end
end
