//! The narrow view of LLVM's objects that other threads may have.
//!
//! With it a thread can read a function's body in batches, set the types in those batches, and follow metadata. None of
//! that creates anything in the context. Meanwhile the module's own thread may edit the bodies that have been read, and
//! create types, constants and attributes. It must leave all attachments and nodes as they are, because LLVM keeps the
//! attachments of a whole context in one table.

use super::ffi::Slice;
use super::{Handle, Metadata, MetadataKind, Module, Value};

/// A handle that can be compared and passed on, but that only the module's own thread can use in full.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Shared<H>(pub(super) H);

// SAFETY: `get` needs a `Module`, which is neither `Send` nor `Sync`. The other methods keep to the rules above.
unsafe impl<H: Handle> Send for Shared<H> {}
// SAFETY: as for `Send`.
unsafe impl<H: Handle> Sync for Shared<H> {}

impl<H: Handle> Shared<H> {
    pub fn new(handle: H) -> Self {
        Self(handle)
    }

    /// The module shows that this is its thread.
    pub fn get(self, _: &Module) -> H {
        self.0
    }
}

impl<H: Handle> Handle for Shared<H> {
    fn address(self) -> usize {
        self.0.address()
    }
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_scope_operands<'c>(
        node: Metadata<'c>,
        after_names: &mut Slice<'c, Option<Metadata<'c>>>,
    ) -> Slice<'c, Option<Metadata<'c>>>;
}

impl<'c> Shared<Metadata<'c>> {
    pub fn kind(self) -> MetadataKind {
        self.0.kind()
    }

    pub fn wrapped_value(self) -> Option<Shared<Value<'c>>> {
        self.0.wrapped_value().map(Shared)
    }

    /// The scope of a debug location, and the location that it was inlined at.
    pub fn location_parts(self) -> (Option<Self>, Option<Self>) {
        let operands = self.0.operand_places();
        (operands[0].map(Shared), operands.get(1).copied().flatten().map(Shared))
    }

    /// The operands of a node, but not the names of a subprogram.
    pub fn operands_but_names(self) -> impl Iterator<Item = Self> + use<'c> {
        let mut after_names = Slice::new(&[]);
        let before_names = las_scope_operands(self.0, &mut after_names);
        before_names.get().iter().chain(after_names.get()).copied().flatten().map(Shared)
    }
}
