# For an LLVM.jl whose libLLVMExtra embeds only Julia's passes, and a depot in which nothing has been built.

using LLVM: LLVM, add!, dispose, run!
using Libdl, LLVMAddrspaces, Test

const SOURCE = """
target datalayout = "ni:10:11:12:13"
define i64 @read(i64 addrspace(10)* %object, i64* %plain) {
  %derived = addrspacecast i64* %plain to i64 addrspace(11)*
  %value = load i64, i64 addrspace(11)* %derived
  ret i64 %value
}
"""

with_module(test) = LLVM.Context(_ -> test(parse(LLVM.Module, SOURCE)))
shows(mod, part) = contains(string(mod), part)

@testset "Julia's passes, called directly" begin
    @test LLVMAddrspaces.is_available(; only_julia_passes = true) && !LLVMAddrspaces.is_available()
    with_module() do mod
        @test propagate_addrspaces!(mod) && !shows(mod, "%derived")
        @test remove_addrspaces!(mod, Dict(10 => 12); report = true).mapped_spaces == [10 => 12]
        @test strip_julia_addrspaces!(mod) && !shows(mod, "addrspace")
        @test run_pipeline!(mod, "remove-ni,instcombine") && !shows(mod, "ni:")
    end
end

@testset "LLVM.jl's own ccall, and a legacy manager" begin
    with_module() do mod
        pm = LLVM.ModulePassManager()
        ccall(
            (:LLVMExtraAddRemoveJuliaAddrspacesPass, LLVM.API.libLLVMExtra),
            Cvoid,
            (LLVM.API.LLVMPassManagerRef,),
            pm,
        )
        add!(pm, StripNIPass())
        @test run!(pm, mod) && !shows(mod, "addrspace") && !shows(mod, "ni:")
        dispose(pm)
    end
end

@testset "the other passes say how to get them" begin
    with_module() do mod
        before = string(mod)
        @test_throws ["only Julia's passes", "build()"] narrow_addrspaces!(mod; generic = 11)
        @test_throws ["only Julia's passes", "build()"] run_pipeline!(mod, "remove-ni,move-params<to=1>")
        @test_throws ["lacks LLVMAddrspaces", "build()"] BasePointers(LLVM.functions(mod)["read"])
        @test string(mod) == before
    end
end

@testset "there is no second copy" begin
    @test LLVMAddrspaces.LOADED[] == dlopen(LLVM.API.libLLVMExtra)
    @test isnothing(LLVMAddrspaces.built_library())
end
