# Prints the seconds that loading the package takes, and then those of its first call, in a new process.

loading = @elapsed using LLVMAddrspaces

include("../julia/test/llvm.jl")
mod = parse_module("@root = addrspace(10) global i64 0")

# `eval` keeps Julia from compiling the call before the clock starts.
first_call = @elapsed eval(:(strip_julia_addrspaces!(mod) || error("nothing changed")))
print(loading, " ", first_call)
