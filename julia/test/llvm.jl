# The little of LLVM's C API that the tests need.

using Libdl

const libllvm = String(Base.libllvm_path())
const Handle = Ptr{Cvoid}

function parse_module(text)
    context = @ccall libllvm.LLVMContextCreate()::Handle
    buffer = @ccall libllvm.LLVMCreateMemoryBufferWithMemoryRangeCopy(
        text::Cstring,
        sizeof(text)::Csize_t,
        "test"::Cstring,
    )::Handle
    mod, problem = Ref{Handle}(), Ref{Cstring}()
    failed = @ccall libllvm.LLVMParseIRInContext(
        context::Handle,
        buffer::Handle,
        mod::Ref{Handle},
        problem::Ref{Cstring},
    )::Cint
    failed == 0 || error(unsafe_string(problem[]))
    return mod[]
end

"The text of a module, which must be valid."
function text_of(mod)
    print_message = 1
    @assert 0 == @ccall libllvm.LLVMVerifyModule(mod::Handle, print_message::Cint, C_NULL::Handle)::Cint
    return unsafe_string(@ccall libllvm.LLVMPrintModuleToString(mod::Handle)::Cstring)
end

name_of(value) = unsafe_string(@ccall libllvm.LLVMGetValueName(value::Handle)::Cstring)

function run_legacy(add_passes, mod)
    pm = @ccall libllvm.LLVMCreatePassManager()::Handle
    add_passes(pm)
    GC.gc()
    changed = @ccall libllvm.LLVMRunPassManager(pm::Handle, mod::Handle)::Cint
    @ccall libllvm.LLVMDisposePassManager(pm::Handle)::Cvoid
    return changed != 0
end

"Compiles a module, and gives the address of one of its functions."
function compile(mod, name)
    engine, problem = Ref{Handle}(), Ref{Cstring}()
    failed = @ccall libllvm.LLVMCreateMCJITCompilerForModule(
        engine::Ref{Handle},
        mod::Handle,
        C_NULL::Handle,
        0::Csize_t,
        problem::Ref{Cstring},
    )::Cint
    failed == 0 || error(unsafe_string(problem[]))
    return @ccall libllvm.LLVMGetFunctionAddress(engine[]::Handle, name::Cstring)::Handle
end
