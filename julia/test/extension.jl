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

@testset "names" begin
    theirs = [names(LLVM); names(LLVM.Interop)]
    @test isdisjoint(names(LLVMAddrspaces), theirs)
    @test isempty(detect_ambiguities(LLVMAddrspaces, Base.get_extension(LLVMAddrspaces, :LLVMAddrspacesLLVMExt)))
end
