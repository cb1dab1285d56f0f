using LLVMAddrspaces, Test

include("llvm.jl")

# Its libLLVMExtra may embed the library, and then that copy is to be tested.
const HAS_REAL_LLVM_JL = !isnothing(Base.find_package("LLVM"))
HAS_REAL_LLVM_JL && import LLVM

const SYMBOL_AT_START = @ccall dlsym(C_NULL::Handle, "LLVMContextCreate"::Cstring)::Handle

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
    @test !remove_addrspaces!(identity, mod; threads = 1)
    @test strip_julia_addrspaces!(mod; keep_null_valid = true, skip_metadata = true)
    @test !holds(mod, "addrspace") && holds(mod, "null_pointer_is_valid")
    @test strip_ni!(mod) && !remove_addrspaces!(mod)
    @test run_pipeline!(mod, "dce") && !holds(mod, "%slot")
end

@testset "errors leave the module as it was" begin
    mod = parse_module(SOURCE)
    before = text_of(mod)
    @test_throws "cannot map address space 10 to 5" remove_addrspaces!(mod, space -> space == 10 ? 5 : space)
    @test_throws DomainError remove_addrspaces!(mod, space -> space == 11 ? sqrt(-1) : 1)
    @test_throws InexactError remove_addrspaces!(mod, Returns(-1))
    @test_throws TypeError move_globals!(Returns(nothing), mod; to = 1)
    @test_throws AddrspacesError run_pipeline!(mod, "nonsense")
    @test_throws AddrspacesError strip_ni!(C_NULL)
    @test_throws "needs `to`" move_globals!(Returns(true), mod)
    @test_throws ArgumentError strip_ni!("no module")
    @test text_of(mod) == before
    @test remove_addrspaces!(mod, space -> space == 10 ? 5 : space; force = true)
end

@noinline throwing_callback(_) = throw(DomainError(0))

"What Julia would print if nothing caught the exception of `call`."
function shown_error(call)
    try
        call()
    catch
        return sprint(show, MIME"text/plain"(), current_exceptions())
    end
end

@testset "an exception keeps its backtrace" begin
    mod = parse_module(SOURCE)
    for call in (() -> remove_addrspaces!(mod, throwing_callback), () -> move_globals!(throwing_callback, mod; to = 1))
        @test_throws DomainError call()
        @test contains(shown_error(call), "] throwing_callback(")
    end
end

@testset "chosen values" begin
    mod = parse_module(SOURCE)
    @test propagate_addrspaces!(mod) && !holds(mod, "%derived")
    @test move_globals!(value -> name_of(value) == "table", mod; to = 2)
    @test move_params!(mod; to = 1, address_taken = :refuse) && move_allocas!(mod; to = 3)
    @test holds(mod, "@table = addrspace(2)") && holds(mod, "@counter = global")
    @test holds(mod, r"addrspace\(1\)\*? %plain\)") && holds(mod, r"alloca .*addrspace\(3\)")
end

@testset "lists of values" begin
    mod = parse_module(SOURCE)
    @test_throws "`index` is an empty list" move_params!(mod; to = 1, index = Int[])
    @test_throws "no option takes a Regex" move_globals!(mod; to = 1, name = r"table")
    @test !move_params!(mod; to = 1, index = 2:3) && move_params!(mod; to = 1, index = view([1], :))
    @test string(LowerBasePointersPass(; spaces = 1:2)) == "lower-base-pointers<spaces=1-2>"
end

@testset "a pass that another process precompiled has a name of its own" begin
    script = "using LLVMAddrspaces; print(RemapAddrspacesPass(identity))"
    @test allunique(read(`$(Base.julia_cmd()) --project=$(Base.active_project()) -e $script`, String) for _ in 1:2)
end

@testset "reports and kinds of error" begin
    mod = parse_module(SOURCE)
    kind_of(call) = try
        call()
    catch problem
        problem.kind
    end
    @test kind_of(() -> remove_addrspaces!(mod, Dict(10 => 5))) == :refused
    @test kind_of(() -> run_pipeline!(mod, "nonsense"; target_machine = nothing)) == :invalid_argument
    @test run_pipeline!(mod, "remap-addrspaces<10=12>"; report = true).mapped_spaces == [10 => 12]
    @test run_pipeline!(mod, "move-params<to=1;index=9>"; report = true).unmatched_filters == ["move-params<index=9>"]
    report = strip_julia_addrspaces!(mod; report = true)
    @test (report.changed, report.casts_removed, report.mapped_spaces) == (true, 1, [11 => 0, 12 => 0])
    @test_throws "outside the form" verify_ptrs_as_ints(mod)
    @test !lower_base_pointers!(mod; spaces = 1:2) && !replace_ptrs_with_ints!(mod; keep_external = true)
    @test isnothing(verify_ptrs_as_ints(mod; keep_external = true))
    @test replace_ptrs_with_ints!(mod) && isnothing(verify_ptrs_as_ints(mod))
end

include("derived.jl")

@testset "narrowing" begin
    mod = parse_module(SOURCE)
    @test_throws "generic space" narrow_addrspaces!(mod)
    @test_throws "%plain in @read" narrow_addrspaces!(mod; generic = 0, complete = true)
    @test only(narrow_addrspaces!(mod; generic = 10, report = true).generic_pointers) |> startswith("%object in @read")
    @test narrow_addrspaces!(mod; generic = 11, no_clone = true) && !holds(mod, "%derived")
    @test string(NarrowAddrspacesPass(; clone_limit = 2)) == "narrow-addrspaces<clone-limit=2>"
    @test string(LowerGenericPointersPass(; logical = true)) == "lower-generic-pointers<logical>"
end

@testset "retargeting" begin
    mod = parse_module("target triple = \"x86_64\"\n" * SOURCE)
    @test_throws "address space 10" retarget!(mod, "spir64")
    @test retarget!(mod, "spir64"; spaces = Dict(10 => 1, 11 => 4), keep_names = true, keep_signatures = true)
    @test holds(mod, "spir_func") && holds(mod, "@counter = addrspace(1)")
    @test retarget!(mod, "air64"; layout = "e-i64:64", report = true).mapped_spaces == [4 => 0]
    @test_throws "retarget" remove_addrspaces!(mod, Dict(0 => 7))
    @test remove_addrspaces!(mod, Dict(0 => 7); force = true, keep_code = true, mangled_names = true)
    @test holds(mod, "%plain) {")
    @test move_functions!(mod; to = 2) && move_params!(mod; from = 7, to = 3, declarations = true)
    @test holds(mod, "%plain) addrspace(2) {")
end

@testset "packing" begin
    mod = parse_module(
        """
        target triple = "spir64"
        @flag = internal addrspace(1) global i8 1
        @count = internal addrspace(1) global i32 2
        @other = internal addrspace(1) global i32 3
        define spir_kernel void @k(i8 addrspace(3)* %tile) { store i8 0, i8 addrspace(1)* @flag ret void }""",
    )
    @test_throws DomainError pack_variables!(_ -> sqrt(-1), mod; space = :global)
    block = only(pack_variables!(value -> name_of(value) != "other", mod; space = :global, report = true).blocks)
    @test (block.space, block.size, block.alignment, block.variables) == (1, 5, 4, ["flag" => 4, "count" => 0])
    @test (block.kernels, block.initializer) == (["k" => 1, "__init_variables" => 0], "__init_variables")
    kernel = first(unpack_params!(mod; space = :local, report = true).kernels)
    @test (block.role, kernel.name, kernel.group_size) == (:global, "k", nothing)
    @test [(each.index, each.offset_alignment) for each in kernel.parameters] == [(0, 128), (1, nothing)]
    @test holds(mod, "@k(i32 %tile") && holds(mod, "@other =")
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
    @test run_legacy(add_legacy_pass!, mod) && run_legacy(pm -> add_legacy_pass!(pm, StripNIPass()), mod)
    @test holds(mod, "addrspace(7)") && !holds(mod, "addrspace(11)")
    @test isempty(LLVMAddrspaces.LIVE_MAPS)
end

@testset "new pass manager" begin
    helper, source = joinpath(mktempdir(), "pass_builder.$(Libdl.dlext)"), joinpath(@__DIR__, "pass_builder.cpp")
    headers = LLVMAddrspaces.find_headers(nothing)
    run(`c++ -std=c++17 -fno-rtti -fPIC -shared -Wall -Wextra -Werror -isystem $headers $source $libllvm -o $helper`)
    ENV["PASS_BUILDER_HELPER"] = helper
    runner, mod = dlsym(dlopen(helper), :runPipeline), parse_module(SOURCE)
    runs(callback, pipeline) = C_NULL ==
        @ccall $runner(
            mod::Handle,
            C_NULL::Handle,
            pipeline::Cstring,
            callback::Ref{Handle},
            1::Csize_t,
            C_NULL::Handle,
            0::Csize_t,
        )::Handle
    @test !runs(pass_builder_callback(), "RemoveNI")
    @test runs(pass_builder_callback(), "remove-julia-addrspaces") && !holds(mod, "addrspace")
    @test runs(pass_builder_callback(; julia_names = true), "RemoveNI") && !holds(mod, "ni:")
end

include("loading.jl")

# Julia 1.10 cannot mark a name as public, and an installation may leave out the manual.
const MANUAL = joinpath(Sys.BINDIR, Base.DOCDIR, "html", "en")
VERSION >= v"1.11" && isdir(MANUAL) ? include("public_api.jl") : println("Skipped: the check for private names.")

if !HAS_REAL_LLVM_JL
    println("Skipped: LLVM.jl itself, which is not installed. The extension's tests run on a stand-in.")
    push!(LOAD_PATH, joinpath(@__DIR__, "stand_in"))
end
include("extension.jl")

if isnothing(Base.find_package("Aqua"))
    println("Skipped: Aqua, which is not installed.")
else
    using Aqua: Aqua
    @testset "Aqua" begin
        extension = Base.get_extension(LLVMAddrspaces, :LLVMAddrspacesLLVMExt)
        # The check for tasks needs a registry.
        Aqua.test_all(LLVMAddrspaces; persistent_tasks = false)
        # To Aqua an extension is a package of its own.
        members = [getfield(LLVMAddrspaces, name) for name in names(LLVMAddrspaces; all = true)]
        is_ours(member) = member isa Union{Function, DataType, UnionAll} && parentmodule(member) === LLVMAddrspaces
        Aqua.test_piracies(extension; treat_as_own = filter(is_ours, members))
    end
end

@testset "real functions" begin
    julia = `$(Base.julia_cmd()) --project=$(Base.active_project()) --check-bounds=auto $(@__DIR__)/real_functions.jl`
    printing = "JULIA_LLVM_ARGS" => "-print-before=RemoveJuliaAddrspaces -print-module-scope"
    same_library = "LLVM_ADDRSPACES_LIB" => dlpath(LLVMAddrspaces.LOADED[])
    mktemp() do path, errors
        passed = success(pipeline(addenv(julia, printing, same_library); stdout, stderr = errors))
        passed || foreach(println, last(readlines(path), 40))
        @test passed
    end
end
