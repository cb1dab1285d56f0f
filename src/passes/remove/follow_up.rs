//! What some maps need beside new types.

use super::null;
use super::options::RemoveOptions;
use crate::llvm::{Function, Global, Module};
use crate::rewrite::{KeptCode, SpaceMap, data_layout, link_lists};
use crate::targets::Target;

/// It is planned while the module has its old types, and applied once it has the new ones.
pub struct FollowUp<'c> {
    null_users: Vec<Function<'c>>,
    link_lists: Vec<Global<'c>>,
    code: Option<KeptCode<'c>>,
    /// The layout's spaces for allocas, functions and variables.
    old_defaults: [u32; 3],
    new_defaults: [u32; 3],
}

impl<'c> FollowUp<'c> {
    /// Whether a plan without `code` would do anything. For Julia's map it would not.
    #[inline(always)]
    pub fn is_needed(target: Target, spaces: &SpaceMap, options: &RemoveOptions) -> bool {
        let [stack, functions, variables] = target.module().default_spaces();
        let mut is_needed = false;
        for (from, to) in spaces.all_moves() {
            is_needed |= from == 0 || from == stack || from == functions || from == variables;
            is_needed |= loses_address_zero(target, (from, to), options);
        }
        is_needed
    }

    #[cold]
    #[inline(never)]
    pub fn plan(
        target: Target<'_, 'c>,
        spaces: &SpaceMap,
        code: Option<KeptCode<'c>>,
        options: &RemoveOptions,
    ) -> Box<Self> {
        let module = target.module();
        let with_zero: Vec<u32> =
            spaces.all_moves().filter(|&row| loses_address_zero(target, row, options)).map(|row| row.0).collect();
        let null_users =
            if with_zero.is_empty() { Vec::new() } else { null::users_of_address_zero(module, spaces, &with_zero) };
        let link_lists =
            if spaces.moves(0) || code.is_some() { link_lists::find(module, |space| space == 0) } else { Vec::new() };
        let old_defaults = module.default_spaces();
        // What later passes put there must keep its kind of memory, though nothing is there yet.
        let may_move = |space| options.force || !target.changes_role(space, spaces.get(space));
        let [stack, functions, variables] =
            old_defaults.map(|space| if may_move(space) { spaces.get(space) } else { space });
        let new_defaults = [stack, code.as_ref().map_or(functions, |code| code.space), variables];
        Box::new(Self { null_users, link_lists, code, old_defaults, new_defaults })
    }

    pub fn changes_layout(&self) -> bool {
        self.new_defaults != self.old_defaults
    }

    #[cold]
    #[inline(never)]
    pub fn apply(self, module: &Module<'c>) {
        if self.changes_layout() {
            let layout = data_layout::with_default_spaces(&module.data_layout(), self.old_defaults, self.new_defaults);
            module.set_data_layout(&layout);
        }
        let code_space = self.code.as_ref().map(|code| code.space);
        self.null_users.iter().for_each(|function| function.add_attribute("null_pointer_is_valid"));
        self.code.into_iter().for_each(|code| code.apply(module));
        self.link_lists.into_iter().for_each(|list| link_lists::restore(list, code_space));
    }
}

#[inline(always)]
fn loses_address_zero(target: Target, (from, to): (u32, u32), options: &RemoveOptions) -> bool {
    to == 0 && (options.keep_null_valid || target.zero_may_be_object(from))
}
