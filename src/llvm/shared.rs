//! The narrow view of LLVM's objects that other threads may have.
//!
//! With it a thread can read a function's body in batches, set the types in those batches, and follow metadata. None of
//! that creates anything in the context. Meanwhile the module's own thread may edit the bodies that have been read, and
//! create types, constants and attributes. It must leave all attachments and nodes as they are, because LLVM keeps the
//! attachments of a whole context in one table.

use super::ffi::{Append, Sink, Slice, extend};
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

    pub fn get_all<'a>(all: &'a [Self], _: &Module) -> &'a [H] {
        // SAFETY: `Shared` is transparent.
        unsafe { std::slice::from_raw_parts(all.as_ptr().cast(), all.len()) }
    }
}

impl<H: Handle> Handle for Shared<H> {
    fn address(self) -> usize {
        self.0.address()
    }
}

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_location_parts<'c>(location: Metadata<'c>) -> LocationParts<'c>;
    safe fn las_read_operands<'c>(
        nodes: Slice<Shared<Metadata<'c>>>,
        skips_debug_info: bool,
        nodes_found: &mut Sink<Shared<Metadata<'c>>>,
        constants_found: &mut Sink<Shared<Value<'c>>>,
    );
}

#[repr(C)]
struct LocationParts<'c> {
    scope: Option<Metadata<'c>>,
    inlined_at: Option<Metadata<'c>>,
}

impl<'c> Shared<Metadata<'c>> {
    pub fn kind(self) -> MetadataKind {
        self.0.kind()
    }

    /// The scope of a debug location, and the location that it was inlined at.
    pub fn location_parts(self) -> (Self, Option<Self>) {
        let LocationParts { scope, inlined_at } = las_location_parts(self.0);
        (Shared(scope.expect("it is a location")), inlined_at.map(Shared))
    }

    /// Lists the nodes among the operands of `nodes`, and the constants other than numbers.
    pub fn read_operands(
        nodes: &[Self],
        skips_debug_info: bool,
        nodes_found: &mut impl Append<Self>,
        constants_found: &mut Vec<Shared<Value<'c>>>,
    ) {
        extend(nodes_found, |nodes_found| {
            extend(constants_found, |constants| {
                las_read_operands(Slice::new(nodes), skips_debug_info, nodes_found, constants)
            });
        });
    }
}
