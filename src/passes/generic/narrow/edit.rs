//! Copies functions, and carries out the plans.

use super::convert::{Converter, narrow_constant};
use super::plan::{Edit, Plan, Wanted};
use super::tables;
use super::view::View;
use crate::Report;
use crate::analysis::Source;
use crate::analysis::generic::{COPIES_MADE, ContextId, NOT_FOLLOWED, Origin, Solution};
use crate::llvm::{Arithmetic, Builder, Call, Comparison, Function, Instruction, Module, Opcode, Type, Value};
use crate::rewrite::claims::{Change, revise_metadata};
use crate::rewrite::{
    SignatureChange, allow_casts, change_of_space, change_signature, forget_changed_variants, redeclare, settle_memmove,
};
use crate::targets::STACK_STAND_IN;
use rustc_hash::{FxHashMap, FxHashSet};

/// The function that a context becomes.
struct Version<'c> {
    function: Function<'c>,
    signature: Type<'c>,
    /// For a copy, what each argument and instruction of the original is there.
    copies: FxHashMap<Value<'c>, Value<'c>>,
}

struct Editor<'a, 'c> {
    module: &'a Module<'c>,
    view: View<'a, 'c>,
    versions: &'a FxHashMap<ContextId, Version<'c>>,
    version: &'a Version<'c>,
    /// The types from before the pass, where they have changed.
    old_types: FxHashMap<Value<'c>, Type<'c>>,
    /// A phi must get the same value on all its edges from one block.
    conversions: FxHashMap<(Value<'c>, Type<'c>, Instruction<'c>), Value<'c>>,
    /// The declarations that may have lost their last call.
    former_callees: &'a mut Vec<Function<'c>>,
    report: &'a mut Report,
}

pub struct Outcome<'c> {
    pub report: Report,
    /// The functions in which a question was answered.
    pub answered: Vec<Function<'c>>,
    /// Each copy, after its original.
    pub copies: Vec<[Function<'c>; 2]>,
}

/// `limit_reached` is the number of copies that a later run has to count on.
pub fn apply<'c>(solution: &Solution<'_, 'c>, plans: &[Plan<'c>], limit_reached: Option<u32>) -> Outcome<'c> {
    let (module, mut report, mut versions) = (solution.facts.module, Report::default(), FxHashMap::default());
    let original = |plan: &Plan| solution.graph(plan.context).function;
    let families = || plans.chunk_by(|first, second| original(first) == original(second));
    // The first context of a function is its home, or else no caller is left for the original.
    let copied: Vec<Function> = families().flat_map(|family| &family[1..]).map(original).collect();
    let made = Function::local_copies(&copied);
    let mut copies = made.iter().copied();
    report.functions_copied = copied.len();
    for family in families() {
        versions.insert(
            family[0].context,
            Version { function: original(&family[0]), signature: family[0].signature, copies: FxHashMap::default() },
        );
        let of_copy = |(plan, copy): (&Plan<'c>, _)| {
            (plan.context, version_of(copy, View::new(solution, plan.context), plan.signature))
        };
        versions.extend(family[1..].iter().zip(&mut copies).map(of_copy));
    }
    report.changed |= tables::retype(solution);

    // A caller that passes only null has no cast of its own, though its callee may now have one.
    let retyped = plans.iter().filter(|plan| plan.signature != original(plan).value_type());
    let new_spaces: Vec<u32> =
        retyped.flat_map(|plan| plan.signature.subtypes()).filter_map(|ty| ty.scalar_space()).collect();

    let mut former_callees = Vec::new();
    // The plans speak of the original, so that changes last.
    for plan in families().flat_map(|family| family.iter().rev()) {
        let (view, version, (old_types, conversions)) =
            (View::new(solution, plan.context), &versions[&plan.context], Default::default());
        Editor {
            module,
            view,
            versions: &versions,
            version,
            old_types,
            conversions,
            former_callees: &mut former_callees,
            report: &mut report,
        }
        .run(plan);
    }
    former_callees.sort_by_cached_key(|callee| callee.name());
    former_callees.dedup();
    former_callees
        .into_iter()
        .filter(|callee| !callee.is_used() && !callee.is_used_by_metadata())
        .for_each(Function::erase);
    for plan in plans.iter().filter(|plan| report.changed && solution.facts.changeable.contains_key(&original(plan))) {
        let stays_generic = plan.signature.subtypes().iter().any(|&ty| solution.facts.leaves.count(ty) > 0);
        if let Some(limit) = limit_reached.filter(|_| stays_generic) {
            versions[&plan.context].function.set_string_attribute(COPIES_MADE, &limit.to_string());
        }
    }
    // A second run would see neither the old calls, nor which narrowed pointers are offsets from null.
    let is_offset_from_null = |origin: &Origin| matches!(origin.source, Source::Space(_)) && origin.may_be_number();
    let has_offset_from_null = |plan: &Plan| solution.contexts[plan.context].origins.iter().any(is_offset_from_null);
    if report.functions_copied > 0 || (report.changed && plans.iter().any(has_offset_from_null)) {
        let (context, generic) = (module.context(), Some(solution.facts.generic.space));
        let is_left = |cast: &Instruction| cast.opcode() == Opcode::IntToPtr && cast.ty().space() == generic;
        let mark = |cast: Instruction<'c>| {
            cast.set_attachment(context.metadata_kind(NOT_FOLLOWED), Some(context.empty_node()))
        };
        module.instructions().filter(is_left).for_each(mark);
    }
    if report.changed {
        forget_changed_variants(module);
        allow_casts(module, new_spaces.into_iter());
    }
    let answered = plans.iter().filter(|plan| plan.has_answers).map(|plan| versions[&plan.context].function).collect();
    Outcome { report, answered, copies: copied.into_iter().zip(made).map(<[_; 2]>::from).collect() }
}

fn version_of<'c>(function: Function<'c>, view: View<'_, 'c>, signature: Type<'c>) -> Version<'c> {
    let original = view.graph.function;
    let nodes = if view.graph.parameters.is_empty() {
        view.graph.results.clone().collect()
    } else {
        view.graph.parameters.clone()
    };
    let spaces = nodes.into_iter().map(|node| match view.space_of(view.at(node)) {
        STACK_STAND_IN.. => view.generic.space.to_string(),
        space => space.to_string(),
    });
    function.name_after(original.value(), &format!(".as{}", spaces.collect::<Vec<_>>().join("_")));
    let locals = |function: Function<'c>| function.arguments().chain(function.instructions().map(Instruction::value));
    Version { function, signature, copies: locals(original).zip(locals(function)).collect() }
}

impl<'c> Editor<'_, 'c> {
    fn here(&self, original: Value<'c>) -> Value<'c> {
        self.version.copies.get(&original).copied().unwrap_or(original)
    }

    fn instruction(&self, original: Instruction<'c>) -> Instruction<'c> {
        self.here(original.value()).as_instruction().expect("the copy of an instruction is one")
    }

    fn run(mut self, plan: &Plan<'c>) {
        let (function, generic) = (self.version.function, self.view.generic);
        self.report.changed |= plan.signature != function.value_type() || !plan.new_types.is_empty();
        if plan.signature != function.value_type() {
            self.old_types.extend(function.arguments().map(|argument| (argument, argument.ty())));
            change_signature(generic.target, function, plan.signature);
        }
        for &(original, ty) in &plan.new_types {
            let instruction = self.instruction(original);
            self.old_types.insert(instruction.value(), instruction.ty());
            instruction.set_type(ty);
            revise_metadata(
                instruction.value(),
                change_of_space(generic.target, Some(generic.space), ty.scalar_space()),
            );
        }

        let (mut replaced, mut idle) = (Vec::new(), Vec::new());
        // A pointer is loaded from where its number is, so that address has to be in its new space first.
        let (last, first): (Vec<_>, Vec<_>) =
            plan.edits.iter().partition(|(_, edit)| matches!(edit, Edit::LoadPointer));
        for (original, edit) in first.into_iter().chain(last) {
            let instruction = self.instruction(*original);
            if matches!(edit, Edit::LoadPointer) {
                idle.extend(instruction.operand(0).as_instruction());
            }
            match edit {
                Edit::EraseIfUnused => idle.push(instruction),
                _ => replaced.extend(self.perform(instruction, edit).map(|heir| (instruction, heir))),
            }
        }
        self.replace(&replaced);
        // A `ptrtoint` may be the last user of a cast.
        let mut seen = FxHashSet::default();
        idle.retain(|&instruction| seen.insert(instruction));
        for opcode in [Opcode::Load, Opcode::PtrToInt, Opcode::AddrSpaceCast] {
            let unused: Vec<_> = idle.extract_if(.., |idle| idle.opcode() == opcode && !idle.is_used()).collect();
            for instruction in unused.iter().filter(|_| opcode == Opcode::AddrSpaceCast) {
                instruction.bequeath(instruction.operand(0));
                self.report.casts_removed += 1;
            }
            self.report.changed |= !unused.is_empty();
            Instruction::erase_all(&unused);
        }
    }

    /// `point` is where new instructions go.
    fn convert(&mut self, Wanted { value: original, ty }: Wanted<'c>, point: Instruction<'c>) -> Value<'c> {
        let value = self.here(original);
        let old = self.old_types.get(&value).copied().unwrap_or(value.ty());
        let (generic, leaves, origins) =
            (self.view.generic, &self.view.solution.facts.leaves, self.view.origins_as(original, old));
        let converter = Converter { generic, leaves, builder: Builder::before(point) };
        match value.ty() == ty {
            true => converter.convert(value, old, origins, ty),
            false => *self
                .conversions
                .entry((value, ty, point))
                .or_insert_with(|| converter.convert(value, old, origins, ty)),
        }
    }

    /// Gives what is to replace the instruction, if anything is.
    fn perform(&mut self, instruction: Instruction<'c>, edit: &Edit<'c>) -> Option<Value<'c>> {
        let (builder, generic, call) = (Builder::before(instruction), self.view.generic, instruction.as_call());
        let set = |editor: &mut Self, index, value| {
            editor.report.changed |= instruction.operand(index) != value;
            instruction.slot(index).set(value);
        };
        match *edit {
            Edit::Operand(index, wanted) => {
                let value = self.convert(wanted, instruction.slot(index).point_of_use());
                set(self, index, value);
            }
            Edit::Constant(index, constant) => set(self, index, constant),
            Edit::StoredType(ty) => {
                instruction.set_stored_type(ty);
                self.report.changed = true;
            }
            Edit::DropFlags => instruction.drop_flags(),
            Edit::Redeclare => {
                self.former_callees.extend(call?.callee());
                redeclare(self.module, call?);
                self.former_callees.extend(call?.callee());
                settle_memmove(self.module, call?);
            }
            Edit::CallVersion(context) => {
                let callee = &self.versions[&context];
                self.redirect(call?, callee.function, callee.signature);
            }
            Edit::CallBuiltin { ref name, signature } => {
                let old = call?.callee()?;
                let overload =
                    self.module.global_named(name).and_then(|known| known.as_function()).unwrap_or_else(|| {
                        let new = old.declare_like();
                        new.set_name(name);
                        change_signature(generic.target, new, signature);
                        new
                    });
                self.former_callees.push(old);
                self.redirect(call?, overload, signature);
            }
            Edit::Replace(wanted) => return Some(self.convert(wanted, instruction)),
            Edit::ReplaceWithConstant(constant) => return Some(constant),
            Edit::ReplaceUnlessNull(pointer, constant) => {
                let is_set = builder.equality(self.convert(pointer, instruction), generic.null_in(pointer.ty), false);
                let is_flag = is_set.ty() == constant.ty();
                return Some(if is_flag { is_set } else { builder.select(is_set, constant, constant.ty().null()) });
            }
            Edit::CastNumber => {
                let pointer = builder.cast(instruction.operand(0), instruction.ty().in_space(generic.space));
                let narrow = builder.cast(pointer, instruction.ty());
                narrow.take_name(instruction.value());
                return Some(narrow);
            }
            Edit::LoadPointer => {
                let (number, ty) = (instruction.operand(0).as_instruction()?, instruction.ty());
                let (builder, address) = (Builder::before(number), number.operand(0));
                let address = builder.cast(address, address.ty().pointing_to(ty));
                let load = builder.retyped_copy(number, ty, "");
                load.slot(0).set(address);
                revise_metadata(load.value(), Change::TWIN);
                load.take_name(instruction.value());
                return Some(load.value());
            }
            Edit::ConstantNumber(index, space) => {
                let (number, pointer) = (instruction.operand(index), instruction.operand(index).operand(0));
                let narrow = narrow_constant(generic, pointer, pointer.ty().in_space(space));
                set(self, index, narrow.constant_number_cast(number.ty()));
            }
            Edit::CompareWithNull(sides) => {
                let equal = instruction.comparison() == Comparison::Equal;
                let [first, second] = sides
                    .map(|side| builder.equality(self.convert(side, instruction), generic.null_in(side.ty), equal));
                let answer = builder.arithmetic(if equal { Arithmetic::And } else { Arithmetic::Or }, first, second);
                answer.take_name(instruction.value());
                return Some(answer);
            }
            Edit::Subtract(sides) => {
                for (index, side) in (0..).zip(sides) {
                    let address = builder.cast(self.convert(side, instruction), instruction.ty());
                    set(self, index, address);
                }
                instruction.drop_flags();
            }
            Edit::EraseIfUnused => {}
        }
        None
    }

    fn redirect(&mut self, call: Call<'c>, callee: Function<'c>, signature: Type<'c>) {
        if signature != call.signature() || call.callee() != Some(callee) {
            let change = SignatureChange::to_spaces(self.view.generic.target, call.signature(), signature);
            change.apply_to_call(call, change.attributes(call.attributes().list()));
            call.callee_slot().set(callee.value());
            self.report.changed = true;
        }
    }

    fn replace(&mut self, replaced: &[(Instruction<'c>, Value<'c>)]) {
        // One heir may be replaced itself, so each waits in its instruction's first operand, where that reaches it.
        replaced.iter().for_each(|&(instruction, heir)| instruction.slot(0).set(heir));
        for &(instruction, _) in replaced {
            self.former_callees.extend(instruction.as_call().and_then(Call::callee));
            self.report.casts_removed += usize::from(instruction.opcode() == Opcode::AddrSpaceCast);
            // Only dead code holds a cycle of casts.
            let heir = Some(instruction.operand(0)).filter(|&heir| heir != instruction.value());
            instruction.replace_all_uses_with(heir.unwrap_or(instruction.ty().poison()));
        }
        self.report.changed |= !replaced.is_empty();
        Instruction::erase_all(&replaced.iter().map(|&(instruction, _)| instruction).collect::<Vec<_>>());
    }
}
