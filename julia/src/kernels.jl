# The kernels in a report.

"""
What a host passes for one parameter of a kernel. Either `index` or `block` is `nothing`.
"""
struct Parameter
    "The position that it had in the input, counted from 0."
    index::Union{Int, Nothing}
    "Its block."
    block::Union{Block, Nothing}
    "If this is set, that argument or block is local memory, and the host passes its offset, which is a multiple of this."
    offset_alignment::Union{Int, Nothing}
    "The block from whose end such an offset counts. Otherwise it counts from the start of the dynamic local memory."
    after_block::Union{Block, Nothing}
end

"A kernel, as it is after a pass or a pipeline."
struct Kernel
    name::String
    "The size of a work group, if the kernel requires one."
    group_size::Union{NTuple{3, Int}, Nothing}
    parameters::Vector{Parameter}
end

"`LLVMAddrspacesParameter`."
const CParameter = Tuple{Int64, Int64, UInt64, Int64}

"`LLVMAddrspacesKernel`."
const CKernel = Tuple{Cstring, NTuple{3, Cuint}, Ptr{CParameter}, Csize_t}

function kernels_of(report::Handle, blocks::Vector{Block})::Vector{Kernel}
    block_at(position::Int64)::Union{Block, Nothing} = get(blocks, position + 1, nothing)
    function parameter((index, block, alignment, after)::CParameter)::Parameter
        original = index < 0 ? nothing : Int(index)
        return Parameter(original, block_at(block), alignment == 0 ? nothing : Int(alignment), block_at(after))
    end
    return map(1:API.LLVMAddrspacesReportNumKernels(report)) do n
        name, size, parameters, count = unsafe_load(Ptr{CKernel}(API.LLVMAddrspacesReportKernels(report)), n)
        group_size = size[1] == 0 ? nothing : Int.(size)
        Kernel(unsafe_string(name), group_size, [parameter(unsafe_load(parameters, each)) for each in 1:count])
    end
end
