//! How clang passes arguments and results on each target.
//!
//! LLVM leaves part of the C calling convention to the front end. So one C function has other types in each target's IR:
//!
//! ```text
//! struct { float x, y, z; }    SPIR     ptr byval(%S)            AMDGPU    float, float, float
//!                              x86-64   <2 x float>, float       AArch64   [3 x float]
//! ```
//!
//! Given a [`CType`], a [`Classifier`] says in which form it travels.

mod aarch64;
mod amdgpu;
mod classifier;
pub mod library;
mod members;
mod names;
mod passing;
mod x86_64;

pub use classifier::{Abi, Classifier};
pub use members::{may_have_filler, members_of};
pub use names::NamedParameters;
pub use passing::{CType, Filler, Indirection, Passing, Piece, Unknown};

use super::{Dialect, Target};
use crate::llvm::Type;

/// What a target does with the rest of the register that holds a narrow integer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extension {
    None,
    /// It follows the sign of the C type.
    BySign,
    /// It has copies of the top bit, whatever the C type.
    AlwaysSigned,
}

impl Target<'_, '_> {
    pub fn abi(self) -> Abi {
        let is_usual = self.system() != "windows" && self.pointer_layout(0).bits == 64 && !self.is_big_endian();
        match self.architecture() {
            b"x86_64" | b"x86_64h" | b"amd64" if is_usual => Abi::X86_64,
            b"aarch64" | b"arm64" | b"arm64e" if is_usual => Abi::AArch64 { is_apple: self.system() == "apple" },
            _ => self.row.abi,
        }
    }

    /// For an argument or a result of this many bits.
    pub fn extension(self, bits: u32) -> Extension {
        let is_one_of = |names: &[&str]| names.iter().any(|name| self.architecture().starts_with(name.as_bytes()));
        match bits {
            33.. => Extension::None,
            32 if is_one_of(&["riscv64", "loongarch64", "mips64"]) => Extension::AlwaysSigned,
            32 if is_one_of(&["powerpc64", "ppc64", "s390x"]) => Extension::BySign,
            32 => Extension::None,
            _ if is_one_of(&["aarch64", "arm64"]) && self.system() != "apple" => Extension::None,
            2.. if is_one_of(&["x86_64", "amd64"]) && self.system() == "windows" => Extension::None,
            _ => Extension::BySign,
        }
    }
}

impl<'a, 'c> Classifier<'a, 'c> {
    /// `is_caller` says that this module only calls the function.
    pub fn new(target: Target<'a, 'c>, dialect: Dialect, is_caller: bool) -> Self {
        Self {
            abi: target.abi(),
            module: target.module(),
            dialect,
            stack: target.alloca_space(),
            is_caller,
            integer_registers: x86_64::INTEGER_REGISTERS,
            float_registers: x86_64::FLOAT_REGISTERS,
            budgets: [amdgpu::REGISTERS; 2],
        }
    }

    pub fn result(&mut self, value: CType<'c>) -> Result<Passing<'c>, Unknown> {
        match self.abi {
            _ if !self.has_rules_for(value.ty)? => Ok(Passing::as_one(value.ty)),
            Abi::X86_64 => x86_64::result(self, value),
            Abi::AArch64 { .. } => aarch64::result(self, value),
            Abi::Amdgpu => amdgpu::result(self, value),
            Abi::Spir if value.ty.is_aggregate() => Ok(self.indirect(Indirection::Sret, value.alignment)),
            _ => Ok(Passing::as_one(value.ty)),
        }
    }

    /// `is_variadic` says that it is one of those for `...`.
    pub fn argument(&mut self, value: CType<'c>, is_variadic: bool) -> Result<Passing<'c>, Unknown> {
        match self.abi {
            _ if !self.has_rules_for(value.ty)? => Ok(Passing::as_one(value.ty)),
            Abi::X86_64 => x86_64::argument(self, value),
            Abi::AArch64 { is_apple } => aarch64::argument(self, value, is_apple),
            Abi::Amdgpu if !is_variadic => amdgpu::argument(self, value),
            Abi::Spir | Abi::Nvptx if value.ty.is_aggregate() => Ok(self.indirect(Indirection::Byval, value.alignment)),
            _ => Ok(Passing::as_one(value.ty)),
        }
    }

    /// There are none for what C does not have, such as a vector of pointers. No C library takes that, so it may stay.
    fn has_rules_for(&self, ty: Type<'c>) -> Result<bool, Unknown> {
        let lane = ty.scalar();
        let is_number = lane.is_float() || matches!(lane.scalar_bits(), Some(8 | 16 | 32 | 64));
        let is_plain = !ty.is_vector() && (ty.space().is_some() || ty.scalar_bits().is_some() || ty.is_float());
        if ty.is_aggregate() || (ty.is_vector() && is_number) || (ty.is_float() && ty.primitive_bits() == 16) {
            match self.abi {
                Abi::Other => Err("is no plain number or pointer, and only those are known for the new target"),
                _ if self.module.size_of(ty).is_none_or(|size| size == 0) => Err("has no fixed size, or is empty"),
                _ => Ok(true),
            }
        } else if !is_plain && !ty.is_vector() && ty.primitive_bits() > 64 {
            Err("may be a `long double`, which each target defines in its own way")
        } else {
            Ok(is_plain)
        }
    }
}
