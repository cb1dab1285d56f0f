using LLVMAddrspaces, Test

include("llvm.jl")

const SOURCE = """
target datalayout = "p5:32:32-ni:10:11:12:13"
@table = constant i64 1
@counter = global i64 0
define i64 @read(i64 addrspace(10)* %object, i64* %plain) {
  %slot = alloca i64
  %derived = addrspacecast i64* %plain to i64 addrspace(11)*
  %value = load i64, i64 addrspace(11)* %derived
  ret i64 %value
}
"""

"Holds its handle as LLVM.jl's objects do."
struct Wrapped
    ref::Ptr{Nothing}
end

holds(mod, part) = occursin(part, text_of(mod))

@testset "direct calls" begin
    mod, target = parse_module(SOURCE), 12
    @test remove_addrspaces!(Wrapped(mod), space -> space == 10 ? target : space)
    @test holds(mod, "addrspace(12)")
    @test !remove_addrspaces!(identity, mod; threads=1)
    @test remove_julia_addrspaces!(mod; keep_null_valid=true, skip_metadata=true)
    @test !holds(mod, "addrspace") && holds(mod, "null_pointer_is_valid")
    @test remove_ni!(mod) && !remove_addrspaces!(mod)
    @test run_pipeline!(mod, "dce") && !holds(mod, "%slot")
end

@testset "errors leave the module as it was" begin
    mod = parse_module(SOURCE)
    before = text_of(mod)
    @test_throws "cannot map address space 10 to 5" remove_addrspaces!(mod, space -> space == 10 ? 5 : space)
    @test_throws DomainError remove_addrspaces!(mod, space -> space == 11 ? sqrt(-1) : 1)
    @test_throws InexactError remove_addrspaces!(mod, Returns(-1))
    @test_throws TypeError move_globals!(Returns(nothing), mod; to=1)
    @test_throws AddrspacesError run_pipeline!(mod, "nonsense")
    @test_throws AddrspacesError remove_ni!(C_NULL)
    @test text_of(mod) == before
    @test remove_addrspaces!(mod, space -> space == 10 ? 5 : space; force=true)
end

@testset "chosen values" begin
    mod = parse_module(SOURCE)
    @test propagate_addrspaces!(mod) && !holds(mod, "%derived")
    @test move_globals!(value -> name_of(value) == "table", mod; to=2)
    @test move_params!(mod; to=1, address_taken=:refuse) && move_allocas!(mod; to=3)
    @test holds(mod, "@table = addrspace(2)") && holds(mod, "@counter = global")
    @test holds(mod, r"addrspace\(1\)\*? %plain\)") && holds(mod, r"alloca .*addrspace\(3\)")
end

const DIAGNOSTICS = Ref(0)
count_diagnostic(_, _) = (DIAGNOSTICS[] += 1; nothing)

@testset "legacy pass manager" begin
    mod = parse_module(SOURCE)
    context = @ccall libllvm.LLVMGetModuleContext(mod::Handle)::Handle
    handler = @cfunction(count_diagnostic, Cvoid, (Handle, Handle))
    @ccall libllvm.LLVMContextSetDiagnosticHandler(context::Handle, handler::Handle, C_NULL::Handle)::Cvoid
    @test !(@test_logs (:error, r"threw") run_legacy(pm -> add_legacy_pass!(pm, _ -> error("no answer")), mod))
    @test DIAGNOSTICS[] == 1
    @test run_legacy(pm -> add_legacy_pass!(Wrapped(pm), space -> space == 10 ? 7 : space), mod)
    @test run_legacy(add_legacy_pass!, mod)
    @test holds(mod, "addrspace(7)") && !holds(mod, "addrspace(11)")
    @test isempty(LLVMAddrspaces.LIVE_MAPS)
end

@testset "new pass manager" begin
    helper, source = joinpath(mktempdir(), "pass_builder.$(Libdl.dlext)"), joinpath(@__DIR__, "pass_builder.cpp")
    headers = readchomp(`$(LLVMAddrspaces.llvm_config()) --includedir`)
    run(`c++ -std=c++17 -fno-rtti -fPIC -shared -Wall -Wextra -Werror -isystem $headers $source $libllvm -o $helper`)
    runner, mod = dlsym(dlopen(helper), :runWithCallback), parse_module(SOURCE)
    runs(callback, pipeline) = @ccall $runner(mod::Handle, callback::Handle, pipeline::Cstring)::Bool
    @test !runs(pass_builder_callback(), "RemoveNI")
    @test runs(pass_builder_callback(), "remove-julia-addrspaces") && !holds(mod, "addrspace")
    @test runs(pass_builder_callback(; julia_names=true), "RemoveNI") && !holds(mod, "ni:")
end

@testset "real functions" begin
    julia = `$(Base.julia_cmd()) --project=$(Base.active_project()) --check-bounds=auto $(@__DIR__)/real_functions.jl`
    printing = "JULIA_LLVM_ARGS" => "-print-before=RemoveJuliaAddrspaces -print-module-scope"
    mktemp() do path, errors
        passed = success(pipeline(addenv(julia, printing); stdout, stderr=errors))
        passed || foreach(println, last(readlines(path), 40))
        @test passed
    end
end
