# A module pass runs as a direct call. A diagnostic would end the process in a context without a handler, which a
# `ThreadSafeContext` is before LLVM.jl 9.10.1.

function add_call!(call::Function, pm::LLVM.ModulePassManager, name::AbstractString)::Nothing
    LLVM.add!(pm, LLVM.ModulePass(String(name), call))
    return nothing
end

function add_legacy_text!(pm::LLVM.ModulePassManager, pass::AbstractString)::Nothing
    check_text(pass)
    return add_call!(mod -> run_pass!(mod, String(pass)), pm, pass)
end

function add_legacy_map!(pm::LLVM.ModulePassManager, f::Any; options...)::Nothing
    check_text(RemapAddrspacesPass(; options...).text)
    return LLVM.add!(pm, RemapAddrspacesPass(f; options...))
end

add_legacy_text!(pm::LLVM.FunctionPassManager, pass::AbstractString)::Nothing = check(
    API.LLVMAddrspacesAddLegacyFunctionPass(raw(LLVM.API.LLVMPassManagerRef, pm), pass),
)

LLVM.add!(pm::LLVM.PassManager, pass::TextPass)::Nothing = add_legacy_text!(pm, pass.text)

function LLVM.add!(pm::LLVM.PassManager, pass::ClosurePass)::Nothing
    pm isa LLVM.ModulePassManager || throw(ArgumentError("a $(typeof(pm)) cannot run a module pass"))
    return add_call!(pass.run, pm, "llvm-addrspaces")
end
