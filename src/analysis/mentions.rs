//! Tells whether a type, a constant or a list of attributes mentions one of some address spaces.

use crate::cache::Memo;
use crate::graph::Reach;
use crate::llvm::{AttributeList, Function, Global, Instruction, Type, Value, ValueKind};
use std::collections::BTreeSet;

/// Remembers its answers. No question stops early, so it also learns everything that it was shown.
pub struct Mentions<'c, Wanted> {
    types: TypeMentions<'c, Wanted>,
    constants: Reach<Value<'c>>,
    attributes: Memo<AttributeList<'c>, bool>,
}

struct TypeMentions<'c, Wanted> {
    wanted: Wanted,
    spaces: BTreeSet<u32>,
    answers: Reach<Type<'c>>,
}

impl<'c, Wanted: Fn(u32) -> bool> TypeMentions<'c, Wanted> {
    #[inline]
    fn in_type(&mut self, ty: Type<'c>) -> bool {
        self.answers.from(ty, |ty, subtypes| {
            subtypes.extend(ty.subtypes());
            self.spaces.extend(ty.space());
            ty.space().is_some_and(&self.wanted)
        })
    }
}

impl<'c, Wanted: Fn(u32) -> bool> Mentions<'c, Wanted> {
    pub fn new(wanted: Wanted) -> Self {
        let types = TypeMentions { wanted, spaces: BTreeSet::new(), answers: Reach::default() };
        Self { types, constants: Reach::default(), attributes: Memo::EMPTY }
    }

    /// Every address space seen so far, wanted or not.
    pub fn spaces(&self) -> &BTreeSet<u32> {
        &self.types.spaces
    }

    #[inline]
    pub fn in_type(&mut self, ty: Type<'c>) -> bool {
        self.types.in_type(ty)
    }

    /// For constants and inline asm.
    #[inline]
    pub fn in_constant(&mut self, constant: Value<'c>) -> bool {
        self.constants.from(constant, |constant, parts| {
            parts.extend(constant.parts().filter(|part| part.kind() != ValueKind::Data));
            self.types.in_type(constant.ty()) | constant.part_type().is_some_and(|ty| self.types.in_type(ty))
        })
    }

    #[inline]
    pub fn in_attributes(&mut self, list: AttributeList<'c>) -> bool {
        self.attributes.get(list).unwrap_or_else(|| {
            let found =
                list.type_attributes().iter().fold(false, |found, attribute| found | self.in_type(attribute.ty));
            self.attributes.insert(list, found);
            found
        })
    }

    /// Everything about a global but its body and its metadata.
    pub fn in_global(&mut self, global: Global<'c>) -> bool {
        let attributes = global.as_function().and_then(|function| function.attributes().list());
        let found = self.in_type(global.ty()) | self.in_type(global.value_type());
        let found = found | attributes.is_some_and(|list| self.in_attributes(list));
        global.operand_slots().iter().fold(found, |found, slot| found | self.in_constant(slot.get()))
    }

    /// An argument or an instruction that has or uses such a pointer. The function's own address does not count.
    pub fn first_in_function(&mut self, function: Function<'c>) -> Option<Value<'c>> {
        let argument = function.arguments().find(|argument| self.in_type(argument.ty()));
        argument.or_else(|| function.instructions().find(|&user| self.in_instruction(user)).map(Instruction::value))
    }

    fn in_instruction(&mut self, instruction: Instruction<'c>) -> bool {
        self.in_type(instruction.ty())
            || instruction.stored_type().is_some_and(|ty| self.in_type(ty))
            || instruction
                .as_call()
                .and_then(|call| call.attributes().list())
                .is_some_and(|list| self.in_attributes(list))
            || instruction.operands().any(|operand| operand.is_constant() && self.in_constant(operand))
    }
}
