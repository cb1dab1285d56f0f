//! Keeps functions in the space of code while a map moves the pointers of that space. They are retyped like all else,
//! and then move back.

use super::moves::{Choice, apply_to_functions, first_used_as_value};
use super::{SpaceMap, Survey, settle_if_direct};
use crate::Error;
use crate::analysis::describe;
use crate::llvm::{Builder, Call, Function, Module, ValueKind};
use crate::targets::Target;

pub struct KeptCode<'c> {
    functions: Vec<Choice<'c>>,
    indirect_calls: Vec<Call<'c>>,
    /// Where the map sends the layout's space of code, and where that code is to be.
    mapped_space: u32,
    pub space: u32,
}

impl<'c> KeptCode<'c> {
    /// `target` is that of the result.
    pub fn plan(module: &Module<'c>, target: Target, spaces: &SpaceMap, survey: &Survey) -> Result<Self, Error> {
        let (old_space, space) = (Target::of(module).code_space(), target.code_space());
        let is_too_narrow = |old, code| target.pointer_layout(spaces.get(old)).bits < target.pointer_layout(code).bits;
        let refusal = |value, reason: &str| {
            let value = describe(module, value);
            Error::refused(format!(
                "cannot keep code in its address space: {value} {reason}. Map space {old_space} to one that is wide enough, or to itself"
            ))
        };

        let mut functions = Vec::new();
        for function in module.functions().filter(|function| function.intrinsic().is_none()) {
            let own = function.ty().space().expect("a function is a pointer");
            let to = if own == old_space { space } else { own };
            functions.extend((spaces.get(own) != to).then_some(Choice { value: function.value(), to }));
        }
        let stays = |function: &Function| function.ty().space().is_some_and(|own| !spaces.moves(own));
        if let Some(resolver) = module.resolvers().find(|resolver| !stays(resolver)) {
            return Err(refusal(resolver.value(), "resolves an ifunc, which must name it directly"));
        }
        if let Some(function) = first_used_as_value(module, &functions, is_too_narrow) {
            return Err(refusal(function.value, "is used as a value, and a cast to the new space would lose bits"));
        }

        let (mapped_space, mut indirect_calls) = (spaces.get(old_space), Vec::new());
        if mapped_space != space && survey.has_indirect_calls {
            let calls = module.instructions().filter_map(|instruction| instruction.as_call());
            indirect_calls.extend(calls.filter(|call| {
                let callee = call.callee_slot().get();
                callee.ty().space() == Some(old_space) && !callee.is_global() && callee.kind() != ValueKind::InlineAsm
            }));
        }
        if let Some(call) = indirect_calls.first().filter(|_| is_too_narrow(old_space, space)) {
            return Err(refusal(call.value(), "calls through a pointer that would be too narrow for a function"));
        }
        Ok(Self { functions, indirect_calls, mapped_space, space })
    }

    /// Call it after the module was retyped.
    pub fn apply(mut self, module: &Module<'c>) {
        for call in &self.indirect_calls {
            let callee = call.callee_slot().get();
            call.callee_slot().set(Builder::before(**call).cast(callee, callee.ty().in_space(self.space)));
        }
        // Intrinsics may have merged, so the plan does not list them.
        if self.mapped_space != self.space {
            let moved = module
                .functions()
                .filter(|function| function.intrinsic().is_some() && function.ty().space() == Some(self.mapped_space));
            self.functions.extend(moved.map(|intrinsic| Choice { value: intrinsic.value(), to: self.space }));
        }
        apply_to_functions(module, &self.functions);
        self.indirect_calls.into_iter().for_each(|call| settle_if_direct(module, call));
    }
}
