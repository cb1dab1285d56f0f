//! The options of both passes.

use crate::Error;
use crate::passes::check_space;
use crate::passes::declare::{options, syntax::*};
use crate::targets::{Role, Target};

/// A kind of memory, which needs a known target, or else an address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Memory {
    /// What one work group shares.
    Local,
    /// What all work items share, and the host can reach.
    Global,
    /// Like global memory, but kernels only read it.
    Constant,
    /// This address space.
    Space(u32),
}

const MEMORY: Syntax<Memory> = Syntax {
    placeholder: "MEMORY",
    read: |word| match word {
        "local" => Ok(Memory::Local),
        "global" => Ok(Memory::Global),
        "constant" => Ok(Memory::Constant),
        _ => (SPACE.read)(word)
            .map(Memory::Space)
            .map_err(|_| "write local, global, constant or an address space".into()),
    },
};

options! {
    /// The options of [`pack_variables`](crate::pack_variables).
    PackOptions {
        /// Whose variables: `local`, `global`, `constant` or the number of a space. It is required.
        space: Option<Memory> = MEMORY,
        /// Only variables with such a name.
        name: Vec<String> = GLOB,
        /// Takes the base from a call of this function, so that no signature changes.
        hook: Option<String> = TEXT,
        /// Adds one parameter for each variable, in place of one block.
        each: bool = FLAG,
        /// Says that no other module names this one's variables, or calls any of its functions but the kernels.
        whole_program: bool = FLAG,
    }
}

options! {
    /// The options of [`unpack_params`](crate::unpack_params).
    UnpackOptions {
        /// Whose parameters: `local`, or the number of a space. It is required.
        space: Option<Memory> = MEMORY,
    }
}

fn required(memory: Option<Memory>) -> Result<Memory, Error> {
    memory.ok_or_else(|| Error::invalid("it needs the memory, as in <space=local>"))
}

impl PackOptions {
    pub(super) fn checked(&self) -> Result<Memory, Error> {
        match self.hook.as_deref() {
            Some(_) if self.each => Err(Error::invalid("`each` needs parameters, and `hook` adds none; leave one out")),
            Some(name) if name.is_empty() || name.starts_with("llvm.") || name.contains('\0') => {
                Err(Error::invalid(format!("{name:?} cannot be the name of a hook")))
            }
            _ => required(self.space),
        }
    }
}

impl UnpackOptions {
    pub(super) fn checked(&self) -> Result<Memory, Error> {
        match required(self.space)? {
            Memory::Global | Memory::Constant => {
                Err(Error::invalid("only local memory comes as one block; write <space=local>"))
            }
            memory => Ok(memory),
        }
    }
}

impl Memory {
    pub(super) fn space(self, target: Target) -> Result<u32, Error> {
        let role = match self {
            Self::Space(space) => return check_space(space).map(|()| space),
            Self::Local => Role::Local,
            Self::Global => Role::Global,
            Self::Constant => Role::Constant,
        };
        target.space_for(role).filter(|_| role == Role::Global || !target.is_flat()).ok_or_else(|| {
            let triple = String::from_utf8_lossy(target.module().triple());
            Error::invalid(format!(
                "the triple '{triple}' has no space that is known to be {}; run this before `retarget`, or give a number, \
                 as in <space=3>",
                role.memory()
            ))
        })
    }
}
