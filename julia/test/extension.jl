# The extension, on LLVM.jl or on its stand-in.

using LLVM: LLVM, add!, dispose, functions, globals, parameters, run!

with_module(test) = LLVM.Context(_ -> test(parse(LLVM.Module, SOURCE)))
shows(mod, part) = holds(Handle(mod.ref), part)
only_table(variable) = LLVM.isconstant(variable)

@testset "LLVM.jl's values" begin
    with_module() do mod
        @test move_globals!(variable -> variable == globals(mod)["counter"], mod; to = 1)
        @test move_globals!(only_table, mod; to = 2)
        @test shows(mod, "@table = addrspace(2)") && shows(mod, "@counter = addrspace(1)")
    end
    with_module() do mod
        @test move_globals!(variable -> only_table(variable) ? 4 : 1, mod)
        @test shows(mod, "@table = addrspace(4)") && shows(mod, "@counter = addrspace(1)")
        @test !move_params!(Returns(nothing), mod)

        f = functions(mod)["read"]
        object, plain = parameters(f)
        @test BasePointers(bases -> base_pointer!(bases, object), f; julia = true) === object
        bases = BasePointers(f; spaces = [10])
        @test existing_base_pointer(bases, object) === object
        dispose(bases)
        @test_throws "closed" base_pointer!(bases, object)
        @test remap_type(Returns(0), LLVM.value_type(object)) === LLVM.value_type(plain)
        @test propagate_addrspaces!(f) && !shows(mod, "%derived")
    end
end

@testset "derived pointers are split in one function" begin
    with_module() do mod
        source(name) = """
        define i8 addrspace(1)* @$name(i8 addrspace(1)* %a, i1 %c) {
          %field = getelementptr i8, i8 addrspace(1)* %a, i64 8
          %$name = select i1 %c, i8 addrspace(1)* %a, i8 addrspace(1)* %field
          ret i8 addrspace(1)* %$name
        }
        """
        two = parse(LLVM.Module, source("first") * source("second"))
        @test split_derived_pointers!(functions(two)["first"]; complete = true, report = true).changed
        @test shows(two, "%first.offset") && !shows(two, "%second.offset")
        @test_throws "unknown option" split_derived_pointers!(functions(mod)["read"]; completely = true)
    end
end

@testset "a predicate is called once, and LLVM.jl's values keep their meaning" begin
    with_module() do mod
        calls = 0
        @test_throws MethodError move_globals!(value -> (calls += 1; value + 1), mod; to = 2)
        @test calls == 1
        @test globals(mod)["table"] != globals(mod)["table"].ref
    end
end

@testset "any other object is an exception" begin
    with_module() do mod
        f, before = functions(mod)["read"], text_of(Handle(mod.ref))
        fpm = LLVM.FunctionPassManager(mod)
        for wrong in (f, f.ref, globals(mod)["table"], LLVM.value_type(f))
            @test_throws ArgumentError strip_julia_addrspaces!(wrong)
            @test_throws ArgumentError move_globals!(wrong; to = 1)
            @test_throws ArgumentError add_legacy_pass!(wrong)
            @test_throws ArgumentError run_pipeline!(mod, "dce"; target_machine = wrong)
        end
        @test_throws ArgumentError BasePointers(globals(mod)["table"])
        @test_throws ArgumentError add_legacy_pass!(mod)
        @test_throws ArgumentError add_legacy_pass!(fpm, identity)
        @test_throws ArgumentError add!(fpm, RemapAddrspacesPass(identity))
        @test_throws "not a function pass" add_legacy_pass!(fpm)
        @test_throws "cannot hold" MoveGlobalsPass(; to = 1, name = "a>,dce")
        @test text_of(Handle(mod.ref)) == before
        dispose(fpm)
    end
end

@testset "LLVM.jl's legacy managers" begin
    with_module() do mod
        fpm, pm = LLVM.FunctionPassManager(mod), LLVM.ModulePassManager()
        add!(fpm, PropagateAddrspacesPass())
        @test run!(fpm, functions(mod)["read"]) && !shows(mod, "%derived")
        add!(pm, StripJuliaAddrspacesPass())
        add!(pm, StripNIPass())
        add!(pm, MoveGlobalsPass(only_table; to = 2))
        @test run!(pm, mod) && !shows(mod, "addrspace(10)") && !shows(mod, "ni:") && shows(mod, "@table = addrspace(2)")
        foreach(dispose, (fpm, pm))
    end
end

@testset "LLVM.jl's pass builder" begin
    with_module() do mod
        pb, remap = LLVM.NewPMPassBuilder(), RemapAddrspacesPass(Dict(10 => 7))
        register_addrspaces!(pb; julia_names = true)
        LLVM.register!(pb, remap)
        add!(pb, LLVM.NewPMModulePassManager()) do mpm
            add!(mpm, MoveGlobalsPass(; to = 2, constants = true, name = ["t*", "u*"]))
            add!(mpm, remap)
            add!(mpm, StripJuliaAddrspacesPass(; skip_metadata = true))
        end
        add!(pb, MoveParamsPass(Returns(1)))
        add!(pb, "RemoveNI")
        run!(pb, mod)
        dispose(pb)
        @test shows(mod, "@table = addrspace(2)") &&
            shows(mod, r"addrspace\(7\)\*? %object, .*addrspace\(1\)\*? %plain")
        @test !shows(mod, "addrspace(11)") && !shows(mod, "ni:")
        run!(RemapAddrspacesPass(), mod)
        @test !shows(mod, "addrspace")
    end
end

"GlobalsAA notes that `@pick` touches no memory. In the logical form it writes its result to slots of its caller."
const PICKS = """
target datalayout = "e-i64:64-G1"
target triple = "spir64"
define internal i8 addrspace(4)* @pick(i1 %c, i8 addrspace(4)* %a, i8 addrspace(4)* %b) {
  %picked = select i1 %c, i8 addrspace(4)* %a, i8 addrspace(4)* %b
  ret i8 addrspace(4)* %picked
}
define spir_kernel void @k(i1 %c, i8 addrspace(1)* %global, i8 addrspace(3)* %local) {
  %a = addrspacecast i8 addrspace(1)* %global to i8 addrspace(4)*
  %b = addrspacecast i8 addrspace(3)* %local to i8 addrspace(4)*
  %picked = call i8 addrspace(4)* @pick(i1 %c, i8 addrspace(4)* %a, i8 addrspace(4)* %b)
  store i8 42, i8 addrspace(4)* %picked
  ret void
}
"""

text_after(passes...) = LLVM.Context() do _
    mod, pb = parse(LLVM.Module, PICKS), LLVM.NewPMPassBuilder()
    foreach(pass -> add!(pb, pass), passes)
    run!(pb, mod)
    dispose(pb)
    return string(mod)
end

@testset "GlobalsAA does not outlive a $(typeof(pass))" for pass in (
        LowerGenericPointersPass(; logical = true),
        LLVMAddrspaces.ClosurePass(mod -> lower_generic_pointers!(mod; logical = true)),
    )
    @test text_after("require<globals-aa>", pass, "function(gvn)") == text_after(pass, "function(gvn)")
end

"The exception of a pipeline that `fill` makes. It must not have left LLVM's stack early, so a last pass must have run."
function error_of_pipeline(fill, mod)
    pb, has_ended = LLVM.NewPMPassBuilder(), false
    fill(pb)
    LLVM.register!(pb, LLVM.NewPMModulePass("last", _ -> (has_ended = true; false)))
    add!(pb, "last")
    problem = @test_throws Exception run!(pb, mod)
    dispose(pb)
    @test has_ended
    return problem.value
end

handler_of(context) = LLVM.API.LLVMContextGetDiagnosticHandler(context)
drop_handler(mod) = LLVM.API.LLVMContextSetDiagnosticHandler(LLVM.context(mod), C_NULL, C_NULL)
is_refusal(problem) = problem isa LLVM.LLVMException && contains(problem.info, "the generic space")

@testset "an error waits for the end of the pipeline: $situation" for (situation, prepare) in [
        "LLVM.jl's handler" => identity,
        "no handler, as in an older ThreadSafeContext" => drop_handler,
    ]
    with_module() do mod
        prepare(mod)
        handler, before = handler_of(LLVM.context(mod)), string(mod)
        for pass in (NarrowAddrspacesPass(), "narrow-addrspaces")
            refusal() = error_of_pipeline(pb -> add!(register_addrspaces!(pb), pass), mod)
            @test is_refusal(refusal())
            @test is_refusal(LLVM.Context(_ -> refusal()))
        end
        @test error_of_pipeline(pb -> add!(pb, RemapAddrspacesPass(Dict(10 => 5))), mod).kind == :refused
        first_error = error_of_pipeline(mod) do pb
            foreach(pass -> add!(pb, pass), [MoveGlobalsPass(_ -> sqrt(-1)), NarrowAddrspacesPass()])
            add!(pb, MoveGlobalsPass(Returns(1)))
        end
        @test first_error isa DomainError
        @test_throws "the generic space" run!(NarrowAddrspacesPass(), mod)
        @test (handler_of(LLVM.context(mod)), string(mod)) == (handler, before)

        for (add, error) in [
                (pm -> add!(pm, NarrowAddrspacesPass())) => AddrspacesError,
                (pm -> add_legacy_pass!(pm, "narrow-addrspaces")) => AddrspacesError,
                (pm -> add_legacy_pass!(pm, _ -> sqrt(-1))) => DomainError,
            ]
            pm = LLVM.ModulePassManager()
            add(pm)
            @test_throws error run!(pm, mod)
            dispose(pm)
        end
    end
end

@testset "an exception keeps its backtrace in a pass manager" begin
    with_module() do mod
        pass, pm = MoveGlobalsPass(throwing_callback; to = 2), LLVM.ModulePassManager()
        add!(pm, pass)
        @test contains(shown_error(() -> run!(pass, mod)), "] throwing_callback(")
        @test contains(shown_error(() -> run!(pm, mod)), "] throwing_callback(")
        dispose(pm)
    end
end

@testset "a pipeline inside a pass has errors of its own" begin
    with_module() do mod
        function wanted(variable)
            with_module(other -> @test_throws "the generic space" run!(NarrowAddrspacesPass(), other))
            return only_table(variable)
        end
        run!(MoveGlobalsPass(wanted; to = 2, report = true), mod)
        @test shows(mod, "@table = addrspace(2)")
    end
end

@testset "a builder runs more than once" begin
    pb = LLVM.NewPMPassBuilder()
    add!(pb, MoveGlobalsPass(only_table; to = 2))
    add!(pb, StripNIPass())
    for _ in 1:3
        with_module(mod -> (run!(pb, mod); @test shows(mod, "@table = addrspace(2)") && !shows(mod, "ni:")))
        GC.gc()
    end
    dispose(pb)
end

@testset "an error says what is wrong with a pass" begin
    with_module() do mod
        builder, legacy = LLVM.NewPMPassBuilder(), LLVM.ModulePassManager()
        for pm in (builder, LLVM.NewPMModulePassManager(), legacy)
            @test_throws "unknown option 'forse'" add!(pm, StripJuliaAddrspacesPass(; forse = true))
        end
        @test_throws "unknown option 'forse'" add_legacy_pass!(legacy, identity; forse = true)
        foreach(dispose, (builder, legacy))

        for (prepare, nested, pass, cause) in [
                (identity, LLVM.NewPMModulePassManager(), StripNIPass(), "register_addrspaces!"),
                (register_addrspaces!, LLVM.NewPMModulePassManager(), RemapAddrspacesPass(identity), "register!"),
                (register_addrspaces!, LLVM.NewPMFunctionPassManager(), StripNIPass(), "function pass 'remove-ni'"),
            ]
            pb = prepare(LLVM.NewPMPassBuilder())
            add!(pm -> add!(pm, pass), pb, nested)
            @test_throws cause run!(pb, mod)
            dispose(pb)
        end
    end
end

@testset "one function takes the options of a module" begin
    with_module() do mod
        f = functions(mod)["read"]
        @test_throws "unknown option 'forse'" propagate_addrspaces!(f; forse = true)
        @test !propagate_addrspaces!(f; spaces = 12, report = true).changed
        run!(PropagateAddrspacesPass(; spaces = 11), f)
        @test !shows(mod, "%derived")
    end
end

@testset "a data layout is an option" begin
    @test string(RetargetPass("air64"; layout = LLVM.DataLayout("e-i64:64"))) ==
        "retarget<triple=air64;layout=e-i64:64>"
end

@testset "names" begin
    theirs = [names(LLVM); names(LLVM.Interop)]
    @test isdisjoint(names(LLVMAddrspaces), theirs)
    @test isempty(detect_ambiguities(LLVMAddrspaces, Base.get_extension(LLVMAddrspaces, :LLVMAddrspacesLLVMExt)))
end
