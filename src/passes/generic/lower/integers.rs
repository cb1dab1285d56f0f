//! The last step: every generic pointer gets the type of its integer.

use super::claims::{drop_claims, keep_links_to_symbols};
use super::constants;
use super::memories::Memories;
use super::prepare::move_functions;
use crate::analysis::Mentions;
use crate::llvm::{Builder, Function, Instruction, Opcode, Type, Value};
use crate::rewrite::{
    NodeScope, Overload, SpaceMap, Survey, TypeMap, forget_changed_variants, restate_metal_spaces, retype,
};

/// Says whether there was any generic pointer. `overloads` are new declarations, with the names that they are to get.
pub fn retype_module<'c>(memories: &Memories<'_, 'c>, overloads: Vec<(Function<'c>, Vec<u8>)>) -> bool {
    let (generic, module) = (memories.generic, memories.generic.target.module());
    let mut mentions = Mentions::new(|space| space == generic.space);
    let is_leftover = |own: &Function<'c>| {
        own.is_declaration() && !own.is_used() && !own.is_used_by_metadata() && mentions.in_type(own.value_type())
    };
    let leftovers: Vec<Function> = module.functions().filter(is_leftover).collect();
    leftovers.iter().for_each(|function| function.erase());
    overloads.into_iter().for_each(|(function, name)| function.set_name(&name));
    // New intrinsics were declared where code belongs.
    move_functions(generic, memories.homes);
    let had_links = keep_links_to_symbols(memories);

    let (survey, spaces) = (Survey::of(module, NodeScope::Everywhere, 1), returning_borrowed(memories));
    let mut casts = Vec::new();
    for function in module.functions() {
        drop_claims(memories, function.attributes(), function.value_type(), function.arguments());
        for instruction in function.instructions() {
            casts.extend(is_cast_of_integer(memories, instruction).then_some(instruction));
            instruction
                .as_call()
                .into_iter()
                .for_each(|call| drop_claims(memories, call.attributes(), call.signature(), call.arguments()));
        }
    }
    let rule = |old, parts: &[Value<'c>], ty, stepped_through| {
        constants::as_integers(memories, old, parts, ty, stepped_through)
    };
    let mut types = new_types(memories, &spaces, &survey);
    types.expression_rule = Some(&rule);
    let changed_overload = |function: Function<'c>| {
        let (intrinsic, signature) = (function.intrinsic()?, types.get(function.value_type()));
        (signature != function.value_type() && intrinsic.accepts(signature)).then_some(Overload {
            function,
            intrinsic,
            signature,
        })
    };
    let intrinsics: Vec<_> = module.functions().filter_map(changed_overload).collect();
    retype(module, &mut types, &intrinsics, NodeScope::Known(&survey.constants_in_nodes), 1);
    remove_casts(&casts);
    forget_changed_variants(module);
    restate_metal_spaces(module, |_, _, stated| spaces.get(stated));
    survey.spaces.contains(&generic.space) || !leftovers.is_empty() || had_links
}

fn returning_borrowed(memories: &Memories) -> SpaceMap {
    let mut spaces = SpaceMap::default();
    let asked = spaces.ask(memories.homes.borrowed(memories.generic), &mut |_| memories.generic.space);
    asked.expect("the generic space has been checked");
    spaces
}

fn new_types<'a, 'c>(memories: &Memories<'_, 'c>, spaces: &'a SpaceMap, survey: &Survey<'c>) -> TypeMap<'a, 'c> {
    let mut types = TypeMap::new(spaces);
    let pointers = survey.types.iter().filter(|ty| ty.space() == Some(memories.generic.space));
    pointers.for_each(|&ty| types.replace(ty, memories.integer_for(ty)));
    types
}

/// A struct whose fields would move, because the data layout aligns the integer in another way than the pointer.
pub fn changed_struct<'c>(memories: &Memories<'_, 'c>) -> Option<Type<'c>> {
    let module = memories.generic.target.module();
    let pointer = module.context().integer_type(8).pointer_in(memories.generic.space);
    if module.alignment_of(pointer) == module.alignment_of(memories.integer_for(pointer)) {
        return None;
    }
    let (survey, spaces) = (Survey::of(module, NodeScope::Everywhere, 1), SpaceMap::default());
    let mut types = new_types(memories, &spaces, &survey);
    let offsets = |ty: Type<'c>| {
        module.size_of(ty).map(|size| {
            (size, (0..ty.subtypes().len() as u32).map(|field| module.offset_in(ty, field)).collect::<Vec<_>>())
        })
    };
    let changed = survey
        .types
        .iter()
        .copied()
        .filter(|&ty| ty.is_struct() && types.get(ty) != ty && offsets(types.get(ty)) != offsets(ty));
    changed.max_by_key(|ty| ty.struct_name())
}

/// Whether it will cast one integer to another.
fn is_cast_of_integer<'c>(memories: &Memories<'_, 'c>, cast: Instruction<'c>) -> bool {
    matches!(cast.opcode(), Opcode::IntToPtr | Opcode::PtrToInt | Opcode::PtrToAddr | Opcode::BitCast)
        && (memories.is_generic(cast.ty()) || memories.is_generic(cast.operand(0).ty()))
}

fn remove_casts(casts: &[Instruction]) {
    for &cast in casts {
        // Only dead code holds a cycle of casts.
        let source = Some(cast.operand(0)).filter(|&source| source != cast.value()).unwrap_or(cast.ty().poison());
        let heir = Builder::before(cast).cast(source, cast.ty());
        if heir.as_instruction().is_some() && heir.name().is_empty() {
            heir.take_name(cast.value());
        }
        cast.replace_all_uses_with(heir);
    }
    Instruction::erase_all(casts);
}
