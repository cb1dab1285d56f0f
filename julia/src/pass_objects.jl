# Passes that go into LLVM.jl's `add!`.

"A pass that a pipeline can spell."
struct TextPass
    text::String
end

"A module pass that holds a closure. A nested pass manager needs it registered, like LLVM.jl's custom passes."
mutable struct ClosurePass
    const text::String
    const run::Function
end

const Pass = Union{TextPass, ClosurePass}

Base.print(io::IO, pass::TextPass)::Nothing = print(io, pass.text)

# LLVM.jl's adaptor says that no analysis survives. Of LLVM's that read the module, GlobalsAA alone ignores that.
Base.print(io::IO, pass::ClosurePass)::Nothing = print(io, pass.text, ",invalidate<globals-aa>")

const CLOSURE_COUNT = Threads.Atomic{Int}(0)

"LLVM's error shows the name that this gives, if the builder does not know the pass."
function ClosurePass(run::Function)
    # A pass that was precompiled must not share a name with one of this process, hence the time.
    # LLVM.jl finds a custom pass by the start of a name, so no name may be the start of another.
    name = "addrspaces-module-pass-$(time_ns())-$(Threads.atomic_add!(CLOSURE_COUNT, 1))-needs-register!"
    return ClosurePass(name, mod -> has_changed(run(mod)))
end

text_pass(pass::String; options...)::TextPass = TextPass(pass_text(pass, options))

"The pass of `strip_julia_addrspaces!`."
StripJuliaAddrspacesPass(; options...)::TextPass = text_pass("remove-julia-addrspaces"; options...)

"The pass of `strip_ni!`."
StripNIPass()::TextPass = text_pass("remove-ni")

"The pass of `remove_addrspaces!`. Without a map, every space becomes 0."
RemapAddrspacesPass(; options...)::TextPass = text_pass("remove-addrspaces"; options...)
RemapAddrspacesPass(f::Any; options...)::ClosurePass = ClosurePass(mod -> remove_addrspaces!(mod, f; options...))

"The function pass of `propagate_addrspaces!`."
PropagateAddrspacesPass(; options...)::TextPass = text_pass("propagate-julia-addrspaces"; options...)

"The pass of `narrow_addrspaces!`."
NarrowAddrspacesPass(; options...)::TextPass = text_pass("narrow-addrspaces"; options...)

"The pass of `lower_generic_pointers!`."
LowerGenericPointersPass(; options...)::TextPass = text_pass("lower-generic-pointers"; options...)

"The pass of `retarget!`. The passes that follow it keep the pass builder's target machine."
RetargetPass(triple::AbstractString; options...)::TextPass = text_pass("retarget"; triple, options...)

"The pass of `lower_base_pointers!`."
LowerBasePointersPass(; options...)::TextPass = text_pass("lower-base-pointers"; options...)

"The pass of `split_derived_pointers!`."
SplitDerivedPointersPass(; options...)::TextPass = text_pass("split-derived-pointers"; options...)

"The pass of `replace_ptrs_with_ints!`."
ReplacePtrsWithIntsPass(; options...)::TextPass = text_pass("replace-ptrs-with-ints"; options...)

"The pass of `pack_variables!`."
PackVariablesPass(; options...)::TextPass = text_pass("pack-variables"; options...)
PackVariablesPass(f::Any; options...)::ClosurePass = ClosurePass(mod -> pack_variables!(f, mod; options...))

"The pass of `unpack_params!`."
UnpackParamsPass(; options...)::TextPass = text_pass("unpack-params"; options...)
