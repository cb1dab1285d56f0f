//! The spaces to which the stack, the code and the variables of the generic space move.

use crate::Error;
use crate::analysis::describe;
use crate::llvm::Value;
use crate::rewrite::{NodeScope, Survey};
use crate::targets::{GENERIC_STAND_IN, Generic, Role, STACK_STAND_IN};

/// Where the stack or the code belongs in the generic space, its home is only borrowed,
/// and gets the generic space's number back at the end.
#[derive(Clone, Copy)]
pub struct Homes {
    pub stack: u32,
    pub code: u32,
    pub global: Option<u32>,
    /// Whether all spaces are one memory, so that a pointer may be cast from any to any other.
    pub is_cpu: bool,
}

impl Homes {
    /// If the module `is_shared` with others, all must make the same choice.
    pub fn choose(generic: Generic, is_shared: bool) -> Result<Self, Error> {
        let (target, module) = (generic.target, generic.target.module());
        let in_use = Survey::of(module, NodeScope::Everywhere, 1).spaces;
        let unless_generic = |space, other| if space == generic.space { other } else { space };
        let stack = unless_generic(target.alloca_space(), unless_generic(target.private_space(), STACK_STAND_IN));
        // On a CPU all spaces are one memory, so any of them can stand for that of the host.
        let is_cpu = module.triple().is_empty() || (target.space_for(Role::Global).is_some() && target.is_flat());
        let global = match is_cpu {
            true => Some(u32::from(generic.space != 1 && (is_shared || in_use.contains(&1)))),
            false => target.space_for(Role::Global).or(Some(module.default_spaces()[2]).filter(|&space| space != 0)),
        };
        let global = global.filter(|&space| space != generic.space);
        let homes = Self { stack, code: unless_generic(target.code_space(), GENERIC_STAND_IN), global, is_cpu };
        match homes.borrowed(generic).find(|space| in_use.contains(space)) {
            Some(space) => Err(Error::refused(format!(
                "cannot lower a module that uses space {space}, as well as a stack or code in the generic space. Move \
                 one of them first"
            ))),
            None => Ok(homes),
        }
    }

    pub fn borrowed(self, generic: Generic) -> impl Iterator<Item = u32> + use<> {
        let lists = Some(GENERIC_STAND_IN).filter(|_| self.code == GENERIC_STAND_IN || generic.space == 0);
        generic.holds_stack().then_some(self.stack).into_iter().chain(lists)
    }

    pub fn global_or_refusal(self) -> Result<u32, Error> {
        self.global.ok_or_else(|| {
            Error::refused(
                "generic pointers are left after narrowing, and the target has no known space for global memory. Give \
                 the module a GPU's triple, or name that space in the data layout, as with `G1`",
            )
        })
    }
}

pub fn refusal<'c>(generic: Generic<'_, 'c>, value: Value<'c>, reason: &str) -> Error {
    Error::refused(format!("cannot lower {}: {reason}", describe(generic.target.module(), value)))
}

/// The user's stack and code are not in the spaces that they have borrowed.
pub fn without_stand_ins(generic: Generic, error: Error) -> Error {
    let mut message = error.to_string();
    for stand_in in [STACK_STAND_IN, GENERIC_STAND_IN] {
        message = message.replace(&stand_in.to_string(), &generic.space.to_string());
    }
    Error::new(error.kind(), message.replace(" addrspace(0)", ""))
}
