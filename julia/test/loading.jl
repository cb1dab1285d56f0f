# Finding the library, and what its build needs.

@testset "loading" begin
    global_symbol(name) = @ccall dlsym(C_NULL::Handle, name::Cstring)::Handle
    @test global_symbol("LLVMContextCreate") == SYMBOL_AT_START
    @test LLVMAddrspaces.is_available()
end

"Runs `test()` with an empty depot, no preferences, no headers, and only these programs, which all fail."
function on_new_machine(test, programs...)
    root, depots, load_path = mktempdir(), copy(DEPOT_PATH), copy(LOAD_PATH)
    for program in joinpath.(root, programs)
        write(program, "#!/bin/sh\necho >$root/has_run\nexit 1\n")
        chmod(program, 0o755)
    end
    write(joinpath(root, "Project.toml"), "")
    copy!(DEPOT_PATH, [joinpath(root, "depot")])
    copy!(LOAD_PATH, [root])
    try
        withenv(
            () -> test(root),
            "PATH" => root,
            "CXX" => nothing,
            "LLVM_CONFIG" => "",
            "LLVM_ADDRSPACES_INCLUDE_DIR" => "",
        )
    finally
        copy!(DEPOT_PATH, depots)
        copy!(LOAD_PATH, load_path)
    end
end

@testset "one message lists what a build lacks" begin
    lacking = ["Rust 1.88", "C++17 compiler", "headers of LLVM $(Base.libllvm_version.major)"]
    on_new_machine(_ -> @test_throws lacking LLVMAddrspaces.build())
end

@testset "nothing is downloaded without consent" begin
    on_new_machine("cargo", "c++", "micromamba") do root
        prefer(value) = write(joinpath(root, "LocalPreferences.toml"), "LLVMAddrspaces.download_headers = $value")
        isinteractive() || @test_throws [r"\d+ MB", "download_headers = true"] LLVMAddrspaces.build()
        prefer(false)
        @test_throws "To agree" LLVMAddrspaces.build()
        prefer("'yes'")
        @test_throws "must be a Bool" LLVMAddrspaces.build()
        prefer(true)
        @test_throws "To agree" LLVMAddrspaces.build(; download_headers = false)
        @test !ispath(joinpath(root, "has_run")) && !ispath(joinpath(root, "depot"))

        @test_logs (:info, r"Downloading") @test_throws "cannot download" LLVMAddrspaces.build()
        @test ispath(joinpath(root, "has_run")) && isnothing(LLVMAddrspaces.downloaded_headers())
    end
end

@testset "the headers in a later depot serve" begin
    on_new_machine() do root
        headers = mkpath(joinpath(LLVMAddrspaces.scratch_space(LLVMAddrspaces.HEADERS_KEY), "include"))
        pushfirst!(DEPOT_PATH, joinpath(root, "first"))
        @test LLVMAddrspaces.find_headers(false) == headers && !ispath(first(DEPOT_PATH))
    end
end

@testset "LLVM.jl's objects without the extension" begin
    # A package without LLVM.jl's UUID does not bring the extension in.
    folder = mktempdir()
    write(joinpath(folder, "LLVM.jl"), "module LLVM\nstruct Module end\nend")
    script = "using LLVMAddrspaces; pushfirst!(LOAD_PATH, ARGS[1]); import LLVM; strip_ni!(LLVM.Module())"
    julia = `$(Base.julia_cmd()) --project=$(Base.active_project()) -e $script $folder`
    @test contains(sprint(io -> run(pipeline(ignorestatus(julia); stderr = io))), "must list both")
end

@testset "the preference" begin
    root, load_path = mktempdir(), copy(LOAD_PATH)
    put(path, text) = (mkpath(dirname(joinpath(root, path))); write(joinpath(root, path), text))
    put("Project.toml", "workspace.projects = ['member']\npreferences.LLVMAddrspaces.library = 'workspace'")
    foreach(project -> put("$project/Project.toml", ""), ["member", "other"])
    put("other/LocalPreferences.toml", "LLVMAddrspaces.library = 'other'")
    library() = LLVMAddrspaces.preference("library", String)
    try
        copy!(LOAD_PATH, joinpath.(root, ["member", "other"]))
        @test library() == (VERSION >= v"1.12" ? "workspace" : "other")
        put("member/LocalPreferences.toml", "LLVMAddrspaces.library = 'member'")
        @test library() == "member"
        put("member/JuliaLocalPreferences.toml", "LLVMAddrspaces.__clear__ = ['library']")
        @test isnothing(library())
        copy!(LOAD_PATH, [joinpath(root, "other")])
        rm(joinpath(root, "other", "LocalPreferences.toml"))
        @test isnothing(library())
    finally
        copy!(LOAD_PATH, load_path)
    end
end
