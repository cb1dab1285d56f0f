//! What a target's address spaces mean, and what the verifier demands of them. An unknown target gets the cautious
//! answer.

pub mod abi;
mod builtins;
mod generic;
mod group_size;
mod kernels;
mod language;
pub mod mangling;
mod memmove;
mod null;
pub mod printf;
mod ptx;
mod questions;
mod table;
pub mod tags;
mod toolchain;

pub use builtins::{Builtin, has_overloads_for_spaces, is_of_device_library, treats_operands_as_data};
pub use generic::{Access, Generic};
pub use group_size::{GroupSizeForm, GroupSizes};
pub use kernels::{
    has_callable_convention, has_kernel_convention, is_amdgpu_entry, is_amdgpu_entry_convention, is_host_entry,
    is_plain_convention, kernels, parameters_off_the_stack, subject_of, value_after,
};
pub use language::{Dialect, layout_of};
pub use memmove::MoveForm;
pub use questions::{AskedOfLibrary, Question, Questions, Reply, source_name};
pub use table::Role;
pub use toolchain::LARGEST_ALIGNMENT;

use crate::llvm::{Intrinsic, MAX_SPACE, Module, PointerLayout, version};
use std::ops::RangeInclusive;
use table::{PointerPassing, Row, Space};

/// The spaces in which Julia keeps pointers that its collector watches. A few targets have their own use for them.
pub const JULIA_SPACES: RangeInclusive<u32> = 10..=13;

/// Spaces that no target has. While a pass takes the generic space for its own, they stand for what belongs there: the
/// stack, and all else.
pub const STACK_STAND_IN: u32 = MAX_SPACE - 1;
pub const GENERIC_STAND_IN: u32 = MAX_SPACE;

/// The target of one module.
#[derive(Clone, Copy)]
pub struct Target<'a, 'c> {
    module: &'a Module<'c>,
    row: &'static Row,
}

impl<'a, 'c> Target<'a, 'c> {
    #[inline(always)]
    pub fn of(module: &'a Module<'c>) -> Self {
        Self { module, row: table::row_for(module.triple()) }
    }

    fn space(self, number: u32) -> Space {
        match self.row.spaces.iter().find(|(numbers, _)| numbers.contains(&number)) {
            Some(&(_, space)) => space,
            None if number == 0 || JULIA_SPACES.contains(&number) => table::PLAIN,
            None if number == STACK_STAND_IN && (self.row.relies_on_roles || !self.is_flat()) => table::STACK_STAND_IN,
            None => self.row.other_spaces,
        }
    }

    pub fn role(self, space: u32) -> Role {
        self.space(space).role
    }

    /// Whether the back end would take a pointer that goes from one space to the other for one into another memory. A
    /// space that it does not know is the front end's own, and may go anywhere.
    pub fn changes_role(self, from: u32, to: u32) -> bool {
        self.row.relies_on_roles
            && match self.role(from) {
                Role::Unknown => false,
                Role::Special | Role::StorageClass => from != to,
                role => role != self.role(to),
            }
    }

    /// For its sizes and offsets.
    pub fn module(self) -> &'a Module<'c> {
        self.module
    }

    pub fn is_big_endian(self) -> bool {
        self.module.data_layout().split('-').any(|field| field == "E")
    }

    pub fn pointer_layout(self, space: u32) -> PointerLayout {
        self.module.pointer_layout(space)
    }

    /// Whether a pointer can be cast from one space to the other and back.
    pub fn can_cast_between(self, from: u32, to: u32) -> bool {
        let has_state = |space| self.module.pointer_layout(space).has_external_state;
        self.role(from) != Role::Variables && self.role(to) != Role::Variables && has_state(from) == has_state(to)
    }

    /// What sets a pointer in `space` apart from a plain address in memory, if anything does.
    pub fn peculiarity(self, space: u32) -> Option<&'static str> {
        match self.role(space) {
            Role::Segment => Some("adds the base of a segment to an address"),
            Role::Variables => Some("holds WebAssembly's globals, which are not in memory"),
            _ if self.module.pointer_layout(space).has_external_state => {
                Some("has pointers with external state, as the data layout's `pe` says")
            }
            _ => None,
        }
    }

    /// The size, the index width, the alignment and the null of pointers in `space`, unless it has a `peculiarity`.
    pub fn plain_layout(self, space: u32) -> Option<[u32; 4]> {
        let layout = self.module.pointer_layout(space);
        let is_plain = !layout.has_external_state && !matches!(self.role(space), Role::Segment | Role::Variables);
        is_plain.then_some([layout.bits, layout.index_bits, layout.align_bytes, layout.null_is_all_ones.into()])
    }

    /// The space that the data layout gives to the stack.
    pub fn stack_space(self) -> u32 {
        self.module.default_spaces()[0]
    }

    /// The space that the data layout gives to functions.
    pub fn code_space(self) -> u32 {
        self.module.default_spaces()[1]
    }

    /// The only space in which an alloca is valid, if there is just one.
    pub fn required_alloca_space(self) -> Option<u32> {
        self.row.required_alloca_space.filter(|_| version::CHECKS_AMDGPU_ALLOCAS)
    }

    /// Whether an ordinary function is known to take and give the pointers of `space` as it does integers of their width.
    pub fn passes_like_integers(self, space: u32) -> bool {
        match self.row.pointer_passing {
            // A module without a triple is compiled for the host, and every host of this library does.
            PointerPassing::Unknown => self.module.triple().is_empty(),
            PointerPassing::LikeIntegers => true,
            PointerPassing::LikeWholeRegisters => {
                let architecture = self.architecture();
                let is_wide = architecture == b"s390x" || architecture.windows(2).any(|pair| pair == b"64");
                self.pointer_layout(space).bits == if is_wide { 64 } else { 32 }
            }
        }
    }

    /// Whether the device itself has generic pointers in `space`, which its intrinsics then take.
    pub fn has_real_generic(self, space: u32) -> bool {
        self.row.has_real_generic && self.space_for(Role::Generic) == Some(space)
    }

    /// Whether the target's compiler casts generic pointers to `space` that do not point there.
    pub fn disguises_generic_as(self, space: u32) -> bool {
        self.row.generic_in_disguise == Some(space)
    }

    /// Whether a pointer is a path of indices into a variable, as in Vulkan.
    pub fn has_logical_pointers(self) -> bool {
        self.row.has_logical_pointers
    }

    /// Why `retarget` cannot start or end here. It goes on from the triple.
    pub fn retarget_obstacle(self) -> Option<&'static str> {
        self.row.retarget_obstacle
    }

    /// Whether the back end could pass a `byval` copy in `space`.
    pub fn allows_byval_in(self, space: u32) -> bool {
        !(self.row.keeps_byval_private && matches!(self.role(space), Role::Global | Role::Constant | Role::Local))
    }

    /// Whether the verifier lets an intrinsic's first parameter point into `space`, where its signature allows any.
    #[inline(always)]
    pub fn allows_overload(intrinsic: Intrinsic, space: Option<u32>) -> bool {
        matches!(space, Some(0 | 1))
            || match intrinsic.base_name() {
                "llvm.amdgcn.s.prefetch.data" => matches!(space, Some(4 | 10..)),
                name => !name.starts_with("llvm.amdgcn.cooperative.atomic."),
            }
    }
}
