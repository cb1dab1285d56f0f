//! OpenCL's builtins: what they do with their operands, and which have an overload for each space.

use super::mangling::MangledName;
use super::{Dialect, Role, Target, source_name};
use crate::llvm::{Call, Function, Opcode};

const READABLE: [Role; 4] = [Role::Private, Role::Global, Role::Constant, Role::Local];

/// The memories for which OpenCL C has an overload, by the builtin's name and the parameter's position.
fn memories(name: &str, parameter: usize) -> &'static [Role] {
    const WRITABLE: &[Role] = &[Role::Private, Role::Global, Role::Local];
    match name.strip_prefix("__spirv_ocl_").unwrap_or(name) {
        "fract" | "frexp" | "lgamma_r" | "modf" | "remquo" | "sincos" => WRITABLE,
        "wait_group_events" => &[Role::Private],
        _ if is_vector_access(name, "vload") => &READABLE,
        _ if is_vector_access(name, "vstore") => WRITABLE,
        _ if name.starts_with("__spirv_ocl_vload") => &READABLE,
        _ if name.starts_with("__spirv_ocl_vstore") => WRITABLE,
        _ if name.starts_with("__spirv_Atomic") => &[Role::Global, Role::Local],
        _ if is_atomic(name) && name.contains("compare_exchange") && parameter == 1 => WRITABLE,
        _ if is_atomic(name) || is_old_atomic(name) => &[Role::Global, Role::Local],
        _ => &[],
    }
}

/// Such as `vload4` or `vstorea_half2_rte`.
fn is_vector_access(name: &str, start: &str) -> bool {
    let Some(rest) = name.strip_prefix(start) else { return false };
    let after_half = rest.strip_prefix("a_half").or(rest.strip_prefix("_half"));
    let rest = after_half.unwrap_or(rest);
    let lanes =
        ["_rte", "_rtz", "_rtp", "_rtn"].iter().find_map(|rounding| rest.strip_suffix(rounding)).unwrap_or(rest);
    ["2", "3", "4", "8", "16"].contains(&lanes) || (lanes.is_empty() && after_half.is_some())
}

fn is_atomic(name: &str) -> bool {
    const OPERATIONS: &str = "init load store exchange compare_exchange_strong compare_exchange_weak fetch_add fetch_sub \
        fetch_or fetch_xor fetch_and fetch_min fetch_max flag_test_and_set flag_clear";
    let operation = name.strip_suffix("_explicit").unwrap_or(name).strip_prefix("atomic_");
    OPERATIONS.split(' ').any(|known| Some(known) == operation)
}

/// Those of OpenCL 1.2 have no generic form in the language, but SPIR-V's translator writes one.
fn is_old_atomic(name: &str) -> bool {
    let operation = name.strip_prefix("atomic_").or(name.strip_prefix("atom_"));
    "add sub xchg inc dec cmpxchg min max and or xor".split(' ').any(|known| Some(known) == operation)
}

/// Whether it is one of OpenCL's builtins that has an overload for each space.
pub fn has_overloads_for_spaces(function: Function) -> bool {
    function.is_declaration() && source_name(&function.name()).is_some_and(|name| !memories(name, 0).is_empty())
}

/// Whether it is a declaration of CUDA's or ROCm's mathematics, such as `sincos`, which gives results through pointers.
pub fn is_of_device_library(function: Function) -> bool {
    function.is_declaration() && (function.name_starts_with(b"__nv_") || function.name_starts_with(b"__ocml_"))
}

/// Whether a declaration is known never to take a number, or what it finds in memory, for a generic address.
pub fn treats_operands_as_data(function: Function, is_opencl: bool) -> bool {
    const OF_OPENCL: &str = "barrier mem_fence read_mem_fence write_mem_fence atomic_work_item_fence prefetch get_fence \
        get_work_dim get_global_id get_global_size get_global_offset get_global_linear_id get_local_id get_local_size \
        get_local_linear_id get_enqueued_local_size get_group_id get_num_groups get_sub_group_id get_sub_group_size \
        get_sub_group_local_id get_num_sub_groups get_max_sub_group_size async_work_group_copy \
        async_work_group_strided_copy read_imagef read_imagei read_imageui read_imageh write_imagef write_imagei \
        write_imageui write_imageh get_image_width get_image_height get_image_depth get_image_dim get_image_array_size \
        get_image_channel_data_type get_image_channel_order";
    const OF_GROUPS: &str = "barrier all any broadcast reduce_add reduce_min reduce_max scan_exclusive_add \
        scan_exclusive_min scan_exclusive_max scan_inclusive_add scan_inclusive_min scan_inclusive_max shuffle";
    const OF_COMPILERS: &str =
        "printf __printf_alloc __to_global __to_local __to_private __translate_sampler_initializer __cxa_pure_virtual";
    /// No program may have such a name for its own.
    const RESERVED_STARTS: [&str; 5] = ["__spirv_", "air.", "__nv_", "__ocml_", "__ockl_"];

    let (symbol, lists) =
        (function.name(), |list: &str, name: &str| list.split_whitespace().any(|known| known == name));
    let is_builtin = |name: &str| {
        let of_group = name.strip_prefix("work_group_").or(name.strip_prefix("sub_group_"));
        lists(OF_OPENCL, name) || of_group.is_some_and(|rest| lists(OF_GROUPS, rest)) || !memories(name, 0).is_empty()
    };
    let is_known = |name: &str| {
        lists(OF_COMPILERS, name)
            || RESERVED_STARTS.iter().any(|start| name.starts_with(start))
            || (is_opencl && symbol.starts_with(b"_Z") && is_builtin(name))
    };
    let only_computes = || {
        function.touches_no_memory()
            && function
                .value_type()
                .subtypes()
                .iter()
                .all(|ty| ty.scalar().primitive_bits() > 0 || !ty.extension_name().is_empty())
    };
    function.is_reserved() || only_computes() || source_name(&symbol).is_some_and(is_known)
}

/// The mangled name of what a plain call declares, which may be a builtin.
pub struct Builtin(MangledName);

impl Builtin {
    pub fn called_by(call: Call) -> Option<Self> {
        let callee =
            call.direct_callee().filter(|callee| callee.is_declaration() && !callee.value_type().is_variadic())?;
        let name = MangledName::parse(&callee.name(), true)?;
        let is_plain = call.opcode() == Opcode::Call && !call.is_musttail();
        (is_plain && name.parameter_count() == call.argument_count() as usize).then_some(Self(name))
    }

    pub fn has_overload(&self, parameter: u32, role: Role) -> bool {
        memories(&self.0.name, parameter as usize).contains(&role)
    }

    /// Whether it only accesses memory through this parameter, in the overloads that it has.
    pub fn accesses(&self, parameter: u32) -> bool {
        !memories(&self.0.name, parameter as usize).is_empty()
    }

    /// The name of the overload in which each of these parameters points into that space.
    pub fn overload(&self, target: Target, spaces: &[(u32, u32)]) -> Option<Vec<u8>> {
        let mut name = self.0.clone();
        for &(parameter, space) in spaces {
            name.set_space(parameter as usize, target.mangled_space(space, Dialect::CURRENT))?;
        }
        Some(name.text())
    }
}
