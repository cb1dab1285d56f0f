//! The attributes and the kinds of metadata that this LLVM has, each with a sample and with what it speaks of.

use regex_lite::Regex;
use std::path::Path;

/// It decides what the sweep asks of a pass. A pass may only refuse a module for the three after `Order`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    /// It says what code means or how to compile it, and so has to stay.
    Order,
    /// It has to stay too, and rules out a way of changing the code: a copy, a wrapper, a tag or a new signature.
    Restriction,
    /// It says how a value is passed. Calls and functions have to agree on it, and it has to stay.
    Passing,
    /// It ties a symbol or a body to something outside the IR's own rules.
    Binding,
    /// It only has a meaning on a pointer.
    OfPointer,
    /// It speaks of a pointer and of address 0.
    OfNull,
    /// It names parameters by their position.
    OfPositions,
    /// It says that a function leaves some memory alone.
    OfMemory,
    /// Any other claim, or a hint.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Attribute,
    OnInstruction,
    OnSymbol,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    pub form: Form,
    pub sort: Sort,
    /// An attribute or a node, in LLVM's syntax.
    pub sample: String,
}

/// An attribute that takes a value is given with one.
const ATTRIBUTES: &[(Sort, &str)] = &[
    (Sort::Order, "alwaysinline; builtin; cold; convergent; denormal_fpenv(preservesign); flatten; hot; inlinehint"),
    (Sort::Order, "disable_sanitizer_instrumentation; fn_ret_thunk_extern; hybrid_patchable; jumptable; minsize"),
    (Sort::Order, "nobuiltin; nocf_check; noimplicitfloat; noinline; nomerge; nonlazybind"),
    (Sort::Order, "nooutline; noprofile; noredzone; nosanitize_bounds; nosanitize_coverage"),
    (Sort::Order, "optdebug; optforfuzzing; optnone; optsize; safestack; sanitize_address"),
    (Sort::Order, "sanitize_alloc_token; sanitize_memory; sanitize_memtag; sanitize_realtime"),
    (Sort::Order, "sanitize_numerical_stability; sanitize_realtime_blocking; sanitize_thread; sanitize_type"),
    (Sort::Order, "shadowcallstack; skipprofile; speculative_load_hardening; ssp; sspreq; sspstrong; strictfp"),
    (Sort::Order, "uwtable; vscale_range(1,2)"),
    (Sort::Restriction, "noduplicate; noipa; null_pointer_is_valid; returns_twice; sanitize_hwaddress"),
    (Sort::Passing, "alignstack(16); byref(i8); byval(i8); elementtype(i8); immarg; inalloca(i8); inreg; nest; noext"),
    (Sort::Passing, "preallocated(i8); signext; sret(i8); swiftasync; swifterror; swiftself; zeroext"),
    (Sort::Binding, "coro_elide_safe; coro_only_destroy_when_complete; naked; presplitcoroutine"),
    (Sort::OfPointer, "align 8; allocptr; captures(ret: address, provenance); dead_on_return; dead_on_unwind"),
    (Sort::OfPointer, "dereferenceable(8); initializes((0, 4)); noalias; nocapture; nofree; writable"),
    (Sort::OfNull, "dereferenceable_or_null(8); nonnull"),
    (Sort::OfPositions, "allocsize(0)"),
    (Sort::OfMemory, "argmemonly; inaccessiblemem_or_argmemonly; memory(argmem: read)"),
    (Sort::Other, "allocalign; allockind(\"alloc\"); inaccessiblememonly; mustprogress; nocallback"),
    (Sort::Other, "nocreateundeforpoison; nodivergencesource; nofpclass(nan); norecurse; noreturn; nosync; noundef"),
    (Sort::Other, "nounwind; range(i32 0, 9); readnone; readonly; returned; speculatable; willreturn; writeonly"),
];

/// The names of a row share its node.
const METADATA: &[(Sort, Form, &str, &str)] = {
    use {Form::*, Sort::*};
    &[
        (OfPointer, OnInstruction, "align dereferenceable", "!{i64 8}"),
        (OfPointer, OnInstruction, "captures", r#"!{!"address"}"#),
        (OfPointer, OnInstruction, "nofree", "!{}"),
        (OfNull, OnInstruction, "dereferenceable_or_null", "!{i64 8}"),
        (OfNull, OnInstruction, "nonnull", "!{}"),
        (OfPositions, OnSymbol, "callback", "!{!{i64 0, i1 false}}"),
        (Binding, OnSymbol, "absolute_symbol", "!{i64 0, i64 256}"),
        (Binding, OnSymbol, "associated implicit.ref", "!{i8* null}"),
        (Other, OnSymbol, "elf_section_properties", "!{i32 1, i32 8}"),
        (Other, OnSymbol, "exclude block.uniformity.profile", "!{}"),
        (Other, OnSymbol, "func_sanitize", "!{i32 1, i32 2}"),
        (Other, OnSymbol, "guid vcall_visibility", "!{i64 1}"),
        (Other, OnSymbol, "kcfi_type", "!{i32 1}"),
        (Other, OnSymbol, "section_prefix", r#"!{!"section_prefix", !"hot"}"#),
        (Other, OnSymbol, "type", r#"!{i64 0, !"name"}"#),
        (Other, OnSymbol, "callgraph", r#"!{!"name.generalized"}"#),
        (Other, OnInstruction, "DIAssignID", "distinct !DIAssignID()"),
        (Other, OnInstruction, "alias.scope noalias", r#"!{!{!"scope", !{!"domain"}}}"#),
        (Other, OnInstruction, "alloc_token", r#"!{!"name", i1 false}"#),
        (Other, OnInstruction, "annotation pcsections", r#"!{!"name"}"#),
        (Other, OnInstruction, "call_target callees coro.outside.frame inline_history invariant.group", "!{}"),
        (Other, OnInstruction, "invariant.load llvm.mem.parallel_loop_access make.implicit", "!{}"),
        (Other, OnInstruction, "llvm.preserve.access.index nosanitize noundef unpredictable", "!{}"),
        (Other, OnInstruction, "callee_type", r#"!{!{i64 0, !"name.generalized"}}"#),
        (Other, OnInstruction, "callsite", "!{i64 1}"),
        (Other, OnInstruction, "fpmath", "!{float 2.5}"),
        (Other, OnInstruction, "irr_loop", r#"!{!"loop_header_weight", i64 1}"#),
        (Other, OnInstruction, "llvm.access.group", "distinct !{}"),
        (Other, OnInstruction, "llvm.loop", "distinct !{!0}"),
        (Other, OnInstruction, "mem.cache_hint", r#"!{i32 0, !{!"key", !"value"}}"#),
        (Other, OnInstruction, "memprof", r#"!{!{!{i64 1}, !"cold"}}"#),
        (Other, OnInstruction, "mmra", r#"!{!"prefix", !"suffix"}"#),
        (Other, OnInstruction, "noalias.addrspace range", "!{i32 5, i32 6}"),
        (Other, OnInstruction, "nofpclass nontemporal", "!{i32 1}"),
        (Other, OnInstruction, "prof", r#"!{!"branch_weights", i32 1, i32 2}"#),
        (Other, OnInstruction, "tbaa", r#"!{!{!"int", !{!"root"}, i64 0}, !{!"int", !{!"root"}, i64 0}, i64 0}"#),
        (Other, OnInstruction, "tbaa.struct", "!{}"),
    ]
};

/// A location needs a whole unit around it. Each pass has file tests with debug info.
const WITHOUT_SAMPLE: &str = "dbg";

fn names_in(header: &str, pattern: &str) -> Vec<String> {
    let path = Path::new(env!("LLVM_ADDRSPACES_INCLUDEDIR")).join("llvm/IR").join(header);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    Regex::new(pattern).unwrap().captures_iter(&text).map(|found| found[1].to_owned()).collect()
}

pub fn attribute_names() -> Vec<String> {
    names_in("Attributes.inc", r"(?m)^ATTRIBUTE_ENUM\(\w+,\s*(\w+)\)")
}

pub fn metadata_names() -> Vec<String> {
    names_in("FixedMetadataKinds.def", r#"(?m)^LLVM_FIXED_MD_KIND\(\w+,\s*"([^"]+)""#)
}

/// An error is the name of a kind that the lists above lack.
pub fn all() -> Vec<Result<Kind, String>> {
    let attribute = |name: String| {
        let mut samples = ATTRIBUTES.iter().flat_map(|&(sort, row)| row.split("; ").map(move |sample| (sort, sample)));
        let (sort, sample) = samples.find(|(_, sample)| sample.split(['(', ' ']).next() == Some(&name)).ok_or(&name)?;
        Ok(Kind { name, form: Form::Attribute, sort, sample: sample.into() })
    };
    let switch =
        |name| Ok(Kind { sample: format!(r#""{name}"="true""#), name, form: Form::Attribute, sort: Sort::Order });
    let metadata = |name: String| {
        let &(sort, form, _, node) =
            METADATA.iter().find(|row| row.2.split(' ').any(|own| own == name)).ok_or(&name)?;
        Ok(Kind { name, form, sort, sample: node.into() })
    };
    let switches = names_in("Attributes.inc", r"(?m)^ATTRIBUTE_STRBOOL\(\w+,\s*([\w-]+)\)").into_iter().map(switch);
    let with_sample = metadata_names().into_iter().filter(|name| name != WITHOUT_SAMPLE);
    attribute_names().into_iter().map(attribute).chain(switches).chain(with_sample.map(metadata)).collect()
}
