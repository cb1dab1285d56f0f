//! For each attribute and each kind of metadata, the changes under which it is known to stay true.
//!
//! | What the table lacks | Rule | Why |
//! |---|---|---|
//! | An attribute or a kind that LLVM defines | It goes. | The optimizer acts on it. A sweep names each one that is missing here. |
//! | A string attribute | It stays. | Most decide the ABI or the meaning, as `"target-features"` and `"denormal-fp-math"` do, and the set is open. The few that LLVM reads as claims are listed. |
//! | A front end's own kind of metadata | It stays on its instruction or function, and no twin inherits it. | The optimizer ignores it, while Julia's passes and OpenCL's runtimes depend on it. |
//!
//! Much of what LLVM defines is no claim either, but an order: to drop `convergent` or `signext` would be a miscompile.
//! Those stay under any change. Every other row names its changes, so a new kind of change starts out dropping it.

use super::Change;

/// The names are separated by spaces. One that ends in `*` stands for all string attributes that start like it.
pub type Row = (Change, &'static str);

pub fn attributes() -> Vec<Row> {
    use Change as C;
    let Groups { beside, moved, same_uses, signature, .. } = Groups::new();
    // The function does to the same memory what it did before.
    let same_effects = C::SPACES | C::INTEGERS | C::LIST | C::CASTS | C::WRAPPER | C::CALLEES;
    let own_code = same_effects | C::SLOTS | C::INTEGER_ARGUMENTS | C::MEMORY;
    let same_signature = C::SLOTS | C::MEMORY | C::CASTS | C::HOOK | C::WRAPPER | C::CALLEES;
    let same_body = signature | C::SLOTS | C::MEMORY | C::CASTS | C::HOOK | C::CALLEES;
    vec![
        // How a value is passed.
        (C::ANY, "alignstack immarg inreg noext signext swiftasync swiftself zeroext"),
        (moved | C::TWIN | C::LANES | C::GAPS, "byref byval elementtype inalloca nest sret swifterror"),
        (moved | own_code | C::HOOK, "preallocated"),
        (moved, "nvvm.grid_constant"),
        // What code means.
        (C::ANY, "builtin convergent denormal_fpenv nobuiltin noduplicate nomerge null_pointer_is_valid"),
        (C::ANY, "returns_twice strictfp vscale_range"),
        // How it is to be compiled.
        (C::ANY, "alwaysinline cold flatten hot inlinehint minsize noinline noipa nooutline optdebug optforfuzzing"),
        (C::ANY, "optnone optsize fn_ret_thunk_extern hybrid_patchable jumptable nocf_check noimplicitfloat"),
        (C::ANY, "nonlazybind noprofile noredzone safestack shadowcallstack skipprofile speculative_load_hardening"),
        (C::ANY, "ssp sspreq sspstrong uwtable disable_sanitizer_instrumentation nosanitize_bounds"),
        (C::ANY, "nosanitize_coverage sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory"),
        (C::ANY, "sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking"),
        (C::ANY, "sanitize_thread sanitize_type"),
        (same_body, "coro_elide_safe coro_only_destroy_when_complete naked presplitcoroutine"),
        // Claims on a value.
        (moved | C::INTEGER | C::COPY, "noundef"),
        (beside | C::LANES, "nofpclass range"),
        (beside | C::SPACE | C::COPY, "nonnull"),
        (beside | C::SPACE, "dereferenceable_or_null"),
        (beside | C::SPACE | C::NULL | C::COPY | C::LANES, "align"),
        // Claims on the memory behind a pointer. Beside `byval`, a call speaks of the original and a body of the copy.
        (moved, "allocptr dead_on_return dead_on_unwind dereferenceable initializes noalias writable"),
        // `captures` is first made to allow everywhere what it allowed through the result.
        (same_uses | C::LANES | C::GAPS, "captures nocapture"),
        // Claims that relate a parameter to the result.
        (C::BESIDE | C::SPACE | C::NULL | C::ONES | C::INTEGER | C::HIDDEN_RESULT | C::USES, "returned"),
        (C::BESIDE | C::UNLIKE_RESULT | C::USES, "allocalign"),
        // Claims on a function's memory. `memory` is first widened to allow slots and integers. LLVM 15 has the others
        // in its place, and three of those describe parameters too.
        (same_effects | C::SLOTS | C::INTEGER_ARGUMENTS, "memory"),
        (same_effects | C::INTEGER_ARGUMENTS | same_uses | C::LANES | C::GAPS, "readnone readonly writeonly"),
        (same_effects | C::INTEGER_ARGUMENTS, "inaccessiblememonly"),
        (same_effects | C::SLOTS, "argmemonly inaccessiblemem_or_argmemonly"),
        // Other claims on a function.
        (own_code | C::HOOK, "mustprogress noreturn nounwind willreturn"),
        (own_code, "nodivergencesource norecurse nosync amdgpu-agpr-alloc amdgpu-no-*"),
        (own_code | same_uses, "nofree"),
        (signature | C::SLOTS | C::MEMORY | C::CASTS | C::CALLEES, "nocallback"),
        (C::SPACES | C::INTEGERS | C::INTEGER_ARGUMENTS | C::CASTS | C::WRAPPER | C::CALLEES, "speculatable"),
        (C::CASTS | C::WRAPPER | C::CALLEES, "nocreateundeforpoison"),
        (same_signature | C::SPACES | C::INTEGER_ARGUMENTS, "allockind allocsize"),
        // These name other functions, or arguments by their position.
        (same_signature, "alloc-variant-zeroed modular-format vector-function-abi-variant"),
        // A cast from local or private memory needs to know where that starts, and so do all the callers.
        (
            signature | C::SLOTS | C::MEMORY | C::WRAPPER | C::CALLEES,
            "amdgpu-no-flat-scratch-init amdgpu-no-implicitarg-ptr amdgpu-no-queue-ptr",
        ),
    ]
}

/// An instruction's metadata meets the changes to its value, to its access and to its call, all at once.
pub fn metadata() -> Vec<Row> {
    use Change as C;
    let Groups { beside, moved, signature, access, .. } = Groups::new();
    let same_memory = signature | C::CASTS | C::WRAPPER | C::CALLEES;
    let call = same_memory | C::SLOTS | C::MEMORY | C::HOOK;
    let value = moved | C::INTEGER | C::FORM | C::LANES;
    let same_body = signature | C::SLOTS | C::MEMORY | C::CASTS | C::HOOK | C::CALLEES;
    vec![
        // Marks for tools, and hints that no result depends on.
        (C::ANY, "annotation nosanitize pcsections unpredictable"),
        (value | access | same_body | C::TWIN, "dbg prof"),
        (value | access | same_body, "block.uniformity.profile guid inline_history"),
        (value | access | call, "DIAssignID alloc_token callsite coro.outside.frame irr_loop llvm.loop make.implicit"),
        (value | access | call, "llvm.preserve.access.index memprof mmra nontemporal"),
        // This one names pointer operands by their position.
        (moved | C::LANES | access | C::SPACES | C::CASTS | C::CALLEES, "mem.cache_hint"),
        // Where a symbol goes, and the source's type, on which a checked call and its target have to agree.
        (value | call, "absolute_symbol associated elf_section_properties exclude implicit.ref section_prefix"),
        (value | call, "call_target callee_type callgraph func_sanitize kcfi_type type vcall_visibility"),
        // Claims on a value.
        (moved | C::INTEGER | access | call, "noundef"),
        (beside | C::LANES | access | call, "fpmath nofpclass range"),
        (C::SPACE | access, "dereferenceable_or_null nonnull"),
        (C::SPACE | C::NULL | access, "align"),
        (moved | access, "captures dereferenceable nofree"),
        // Claims on the memory that is accessed.
        (value | access | same_memory, "alias.scope invariant.load llvm.access.group llvm.mem.parallel_loop_access"),
        (value | access | same_memory, "noalias tbaa tbaa.struct"),
        (value | same_memory, "invariant.group"),
        (value | C::ADDRESS | same_memory, "noalias.addrspace"),
        // Claims on who is called, and with which of the arguments.
        (value | signature | C::SLOTS | C::MEMORY | C::CASTS | C::HOOK, "callees"),
        (C::SLOTS | C::MEMORY | C::CASTS | C::HOOK | C::WRAPPER, "callback"),
    ]
}

/// Changes that many rows share.
struct Groups {
    /// The value itself is as it was.
    beside: Change,
    /// It is still a pointer to the same object.
    moved: Change,
    /// It is that, and the same things are done with it.
    same_uses: Change,
    access: Change,
    signature: Change,
}

impl Groups {
    fn new() -> Self {
        use Change as C;
        let (neighbors, space) = (C::BESIDE | C::UNLIKE_RESULT | C::HIDDEN_RESULT, C::SPACE | C::NULL | C::ONES);
        Self {
            beside: neighbors | C::USES,
            moved: neighbors | C::USES | space,
            same_uses: neighbors | space,
            access: C::ADDRESS | C::ARM,
            signature: C::SPACES | C::INTEGERS | C::INTEGER_ARGUMENTS | C::LIST,
        }
    }
}
