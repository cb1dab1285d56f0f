//! LLVM's intrinsic functions.

use super::ffi::{Sink, Slice, c_api, collect};
use super::module::RawModule;
use super::{Function, Module, Type};

/// One of the intrinsics that LLVM knows, with all its overloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Intrinsic(u32);

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_intrinsic_accepts(intrinsic: Intrinsic, signature: Type) -> bool;
    safe fn las_intrinsic_name(module: RawModule, intrinsic: Intrinsic, signature: Type, name: &mut Sink<u8>);
    safe fn las_declare_intrinsic<'c>(module: RawModule<'c>, intrinsic: Intrinsic, signature: Type<'c>)
    -> Function<'c>;
    safe fn las_vscale<'c>(ty: Type<'c>, intrinsic: &mut Intrinsic) -> Type<'c>;
    safe fn las_intrinsic_base_name(intrinsic: Intrinsic) -> Slice<'static, u8>;
}

impl Function<'_> {
    pub fn intrinsic(self) -> Option<Intrinsic> {
        Intrinsic::numbered(c_api!(LLVMGetIntrinsicID(self)))
    }
}

impl Intrinsic {
    pub(super) fn numbered(id: u32) -> Option<Self> {
        (id != 0).then_some(Self(id))
    }

    pub fn named(base_name: &str) -> Option<Self> {
        // SAFETY: the pointer and the length are those of one string.
        Self::numbered(unsafe { llvm_sys::core::LLVMLookupIntrinsicID(base_name.as_ptr().cast(), base_name.len()) })
    }

    /// The name without the overload's types, such as `llvm.memcpy`.
    pub fn base_name(self) -> &'static str {
        str::from_utf8(las_intrinsic_base_name(self).get()).expect("intrinsics have ASCII names")
    }

    /// Whether some overload has this signature.
    pub fn accepts(self, signature: Type) -> bool {
        las_intrinsic_accepts(self, signature)
    }

    /// `llvm.vscale`, and its signature for an integer type.
    pub fn vscale(ty: Type) -> (Self, Type) {
        let mut intrinsic = Self(0);
        let signature = las_vscale(ty, &mut intrinsic);
        (intrinsic, signature)
    }

    /// The overload for a signature that it accepts, declared if need be. Nothing else may hold its name.
    pub(in crate::edit) fn declare<'c>(self, module: &Module<'c>, signature: Type<'c>) -> Function<'c> {
        las_declare_intrinsic(module.handle, self, signature)
    }

    /// The name of the overload for a signature that it accepts.
    pub(in crate::edit) fn overload_name<'c>(self, module: &Module<'c>, signature: Type<'c>) -> Vec<u8> {
        collect(|name| las_intrinsic_name(module.handle, self, signature, name))
    }
}
