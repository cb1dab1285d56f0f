# Carries errors, reports and closures across the C ABI.

"""
The library's error. Its `kind` is `:refused`, `:invalid_argument`, `:wrong_llvm`, `:llvm` or `:internal`.
A pass that refuses has not changed the module.
"""
struct AddrspacesError <: Exception
    message::String
    kind::Symbol
end

Base.showerror(io::IO, error::AddrspacesError)::Nothing = print(io, "AddrspacesError: ", error.message)

const ERROR_KINDS = Dict(
    API.LLVMAddrspacesErrorRefused => :refused,
    API.LLVMAddrspacesErrorInvalidArgument => :invalid_argument,
    API.LLVMAddrspacesErrorWrongLLVM => :wrong_llvm,
    API.LLVMAddrspacesErrorFromLLVM => :llvm,
)

function take_message(error::Handle)::String
    text = @ccall $(llvm_entry(:LLVMGetErrorMessage))(error::Handle)::Cstring
    message = unsafe_string(text)
    @ccall $(llvm_entry(:LLVMDisposeErrorMessage))(text::Cstring)::Cvoid
    return message
end

function check(error::Handle)::Nothing
    error == C_NULL && return nothing
    kind = get(ERROR_KINDS, API.LLVMAddrspacesGetErrorKind(error), :internal)
    message = take_message(error)
    throw(AddrspacesError(endswith(message, "with only Julia's passes") ? with_remedy(message) : message, kind))
end

"A closure that the library calls. An exception must not unwind through Rust, so it waits here."
mutable struct Callback
    const f::Any
    thrown::Union{Nothing, Held}
end

Callback(@nospecialize(f::Any)) = Callback(f, nothing)

"What a closure's `argument`, a space or a value, maps to. All ones tells the library to give up."
function new_space(argument::Any, data::Handle)::Cuint
    callback = unsafe_pointer_to_objref(data)::Callback
    try
        return convert(Cuint, callback.f(argument))::Cuint
    catch exception
        callback.thrown = hold(exception)
        return typemax(Cuint)
    end
end

call_map(space::Cuint, data::Handle)::Cuint = new_space(Int(space), data)
map_pointer()::Handle = @cfunction(call_map, Cuint, (Cuint, Handle))

"It also serves as a predicate, where all ones reads as -1."
chooser_pointer()::Handle = @cfunction(new_space, Cuint, (Handle, Handle))

"Runs `call(data, result)`, which gives an error handle, while the library may call `callback`. Gives the result."
function result_of(call::Function, ::Type{T}, callback::Callback = Callback(nothing))::T where {T}
    result = Ref{T}(T(0))
    error = GC.@preserve callback call(pointer_from_objref(callback), result)
    if !isnothing(callback.thrown)
        error == C_NULL || take_message(error)
        release(callback.thrown)
    end
    check(error)
    return result[]
end

"What a pass or a pipeline did."
struct Report
    changed::Bool
    casts_removed::Int
    "Each space that was in use and moved, with its new number."
    mapped_spaces::Vector{Pair{Int, Int}}
    functions_copied::Int
    "A sentence for each pointer that narrowing left generic."
    generic_pointers::Vector{String}
    "Each filter of a pipeline that matched nothing, with its pass."
    unmatched_filters::Vector{String}
    "What the host has to provide in place of packed variables."
    blocks::Vector{Block}
    "How to launch each kernel."
    kernels::Vector{Kernel}
    "A sentence for each phi or select that still merges derived pointers."
    derived_merges::Vector{String}
end

const Outcome = Union{Bool, Report}

has_changed(outcome::Outcome)::Bool = outcome isa Report ? outcome.changed : outcome

"Runs `call(data, result)`, which writes a report."
report_of(call::Function, callback::Callback = Callback(nothing))::Report = take_report(result_of(
    call,
    Handle,
    callback,
))

function take_report(report::Handle)::Report
    rows = Ptr{NTuple{2, Cuint}}(API.LLVMAddrspacesReportMappedSpaces(report))
    mapped = [Pair(unsafe_load(rows, row)...) for row in 1:API.LLVMAddrspacesReportNumMappedSpaces(report)]
    texts(count::F, text::G) where {F, G} = String[unsafe_string(text(report, n - 1)) for n in 1:count(report)]
    blocks = blocks_of(report)
    result = Report(
        API.LLVMAddrspacesReportChanged(report) != 0,
        API.LLVMAddrspacesReportCastsRemoved(report),
        mapped,
        API.LLVMAddrspacesReportFunctionsCopied(report),
        texts(API.LLVMAddrspacesReportNumGenericPointers, API.LLVMAddrspacesReportGenericPointer),
        texts(API.LLVMAddrspacesReportNumUnmatchedFilters, API.LLVMAddrspacesReportUnmatchedFilter),
        blocks,
        kernels_of(report, blocks),
        texts(API.LLVMAddrspacesReportNumDerivedMerges, API.LLVMAddrspacesReportDerivedMerge),
    )
    API.LLVMAddrspacesDisposeReport(report)
    return result
end
