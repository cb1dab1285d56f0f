# What the package needs to know of the LLVM that Julia runs on.

const Handle = Ptr{Cvoid}

libllvm_path()::String = dlpath(dlopen(libLLVM))

llvm_entry(name::Symbol)::Handle = dlsym(dlopen(libLLVM), name)

has_symbol(library::Handle, name::Symbol)::Bool = !isnothing(dlsym(library, name; throw_error = false))

has_assertions(libllvm::String)::Bool = !has_symbol(dlopen(libllvm), :_ZN4llvm24DisableABIBreakingChecksE)

function llvm_major()::Int
    # Only LLVM 15, the oldest that Julia 1.10 takes, lacks this function.
    get_version, major = dlsym(dlopen(libLLVM), :LLVMGetVersion; throw_error = false), Ref{Cuint}(15)
    isnothing(get_version) || @ccall $get_version(major::Ref{Cuint}, C_NULL::Ptr{Cuint}, C_NULL::Ptr{Cuint})::Cvoid
    return major[]
end

const LLVM_MAJOR = llvm_major()
