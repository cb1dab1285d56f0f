//! Decides what becomes of each instruction in one context, without changing anything.

use super::numbers::WebOrigins;
use super::view::View;
use crate::analysis::address_operands;
use crate::analysis::generic::{ContextId, Origin, Solution, StackObject, aligning_mask};
use crate::analysis::{Flow, Source, flow_of, is_difference};
use crate::graph::Reach;
use crate::llvm::{Call, Comparison, Instruction, Opcode, Type, Value};
use crate::passes::generic::leftovers::{Leftover, Reason};
use crate::targets::{Access, Builtin, MoveForm, Question, Questions, Reply};
use rustc_hash::{FxHashMap, FxHashSet};

const IN_GENERIC_MEMORY: &str = "its memory has to go on holding a generic pointer";
const MIXED_MOVE: &str = "is in a long `memmove` with a generic pointer, which the target lacks there";

/// A value of the original function, and the type in which it is wanted.
#[derive(Clone, Copy)]
pub struct Wanted<'c> {
    pub value: Value<'c>,
    pub ty: Type<'c>,
}

/// One edit of one instruction.
pub enum Edit<'c> {
    Operand(u32, Wanted<'c>),
    /// Sets an operand to a constant.
    Constant(u32, Value<'c>),
    /// Sets what an alloca holds or a GEP steps through.
    StoredType(Type<'c>),
    /// Its flags spoke of the old bits.
    DropFlags,
    /// Calls the overload of an intrinsic for its new types.
    Redeclare,
    CallVersion(ContextId),
    CallBuiltin {
        name: Vec<u8>,
        signature: Type<'c>,
    },
    Replace(Wanted<'c>),
    ReplaceWithConstant(Value<'c>),
    /// The result is this constant, or zero for null.
    ReplaceUnlessNull(Wanted<'c>, Value<'c>),
    /// An `inttoptr` goes on making a generic pointer, which is then cast.
    CastNumber,
    /// An `inttoptr` of a load becomes a load of the pointer.
    LoadPointer,
    /// Gives the pointer in a constant `ptrtoint` at this operand another space.
    ConstantNumber(u32, u32),
    /// The two pointers are equal only if both are null.
    CompareWithNull([Wanted<'c>; 2]),
    /// Takes the two sides of a subtraction from these pointers.
    Subtract([Wanted<'c>; 2]),
    EraseIfUnused,
}

pub struct Plan<'c> {
    pub context: ContextId,
    pub signature: Type<'c>,
    pub new_types: Vec<(Instruction<'c>, Type<'c>)>,
    pub edits: Vec<(Instruction<'c>, Edit<'c>)>,
    pub leftovers: Vec<Leftover<'c>>,
    /// Whether it answers a question about a space.
    pub has_answers: bool,
    /// Whether it has met a cast that cannot run, so that an arm is there to be erased.
    pub has_dead_casts: bool,
}

struct Planner<'a, 'c> {
    view: View<'a, 'c>,
    plan: Plan<'c>,
    questions: &'a Questions<'a, 'c>,
    knows_builtins: bool,
    has_questions: bool,
    web_origins: &'a WebOrigins,
    web_spaces: FxHashMap<usize, Option<u32>>,
    callees: FxHashMap<Call<'c>, ContextId>,
    /// The subtractions that need no generic pointer.
    differences: FxHashSet<Value<'c>>,
    generic_constants: Reach<Value<'c>>,
    /// An `insertvalue` with one user waits here, and then builds its aggregate in the type that this user wants.
    undemanded: FxHashSet<Value<'c>>,
    demands: Vec<(Instruction<'c>, Type<'c>)>,
}

pub fn make<'a, 'c>(
    solution: &'a Solution<'a, 'c>,
    context: ContextId,
    questions: &'a Questions<'a, 'c>,
    web_origins: &'a WebOrigins,
    knows_builtins: bool,
) -> Plan<'c> {
    let view = View::new(solution, context);
    let (graph, function) = (view.graph, view.graph.function);
    let causes = view
        .context
        .causes
        .iter()
        .filter(|&&(node, _)| !graph.is_idle_cell(node))
        .map(|&(node, cause)| (graph.nodes[node as usize].value, cause));
    let leftovers = causes
        .map(|(value, cause)| Leftover { function, value, place: value, reason: Reason::Unknown(cause) })
        .collect();
    let plan = Plan {
        context,
        signature: view.signature(),
        new_types: Vec::new(),
        edits: Vec::new(),
        leftovers,
        has_answers: false,
        has_dead_casts: false,
    };
    let has_questions =
        graph.users.iter().any(|user| user.as_call().is_some_and(|call| questions.asked_by(call).is_some()));
    let callees = graph
        .sites
        .iter()
        .zip(&view.context.callees)
        .filter_map(|(site, &callee)| Some((site.call, callee?)))
        .collect();
    let has_one_user = |value: &Instruction| {
        value.uses().next().is_some_and(|first| value.uses().all(|slot| slot.user() == first.user()))
    };
    let is_insertion = |user: &Instruction<'c>| user.opcode() == Opcode::InsertValue && graph.carriers.contains(user);
    let (insertions, others): (Vec<Instruction>, Vec<Instruction>) =
        graph.users.iter().partition(|user| is_insertion(user) && has_one_user(user));
    let (undemanded, (differences, generic_constants, demands)) =
        (insertions.iter().map(|user| user.value()).collect(), Default::default());
    let mut planner = Planner {
        view,
        plan,
        questions,
        knows_builtins,
        has_questions,
        web_origins,
        web_spaces: FxHashMap::default(),
        callees,
        differences,
        generic_constants,
        undemanded,
        demands,
    };
    others.iter().filter(|user| user.opcode() == Opcode::Sub).for_each(|&user| _ = planner.plan_difference(user));
    others.iter().for_each(|&user| planner.plan_user(user));
    for insertion in insertions {
        planner.plan_demands();
        // Only a cycle in dead code is still waiting.
        planner.demand(insertion.value(), insertion.ty());
    }
    planner.plan_demands();
    graph.objects.iter().for_each(|object| planner.plan_object(object));
    for &(user, web) in solution.facts.webs.parts_in(function) {
        if planner.space_of_web(web).is_some_and(|space| !view.generic.has_same_number(space)) {
            planner.add(user, Edit::DropFlags);
        }
    }
    planner.plan
}

fn field_type<'c>(whole: Type<'c>, path: &[u32]) -> Type<'c> {
    path.iter().fold(whole, |ty, &index| ty.subtypes()[if ty.is_struct() { index as usize } else { 0 }])
}

impl<'c> Planner<'_, 'c> {
    fn add(&mut self, instruction: Instruction<'c>, edit: Edit<'c>) {
        self.plan.edits.push((instruction, edit));
    }

    fn retype(&mut self, instruction: Instruction<'c>, ty: Type<'c>) {
        if ty != instruction.ty() {
            self.plan.new_types.push((instruction, ty));
        }
    }

    fn want(&mut self, user: Instruction<'c>, index: u32, ty: Type<'c>) {
        let value = user.operand(index);
        self.demand(value, ty);
        if ty != value.ty() || self.view.origins(value).iter().any(|&origin| origin != Origin::MIXED) {
            self.add(user, Edit::Operand(index, Wanted { value, ty }));
        }
    }

    fn demand(&mut self, value: Value<'c>, ty: Type<'c>) {
        if ty.is_aggregate() && self.undemanded.remove(&value) {
            self.demands.extend(value.as_instruction().map(|insertion| (insertion, ty)));
        }
    }

    fn plan_demands(&mut self) {
        while let Some((insertion, ty)) = self.demands.pop() {
            self.note_constants(insertion);
            self.plan_insertion(insertion, ty);
        }
    }

    fn plan_insertion(&mut self, insertion: Instruction<'c>, ty: Type<'c>) {
        self.want(insertion, 0, ty);
        self.want(insertion, 1, field_type(ty, insertion.field_path()));
        self.retype(insertion, ty);
    }

    fn space_of_web(&mut self, web: usize) -> Option<u32> {
        *self.web_spaces.entry(web).or_insert_with(|| self.web_origins.space_of(web, self.view))
    }

    /// Notes a pointer whose space is known, and that has to be generic at `place`.
    fn leave(&mut self, value: Value<'c>, place: Instruction<'c>, space: u32, reason: Reason<'c>) {
        let (function, reason) = (self.view.graph.function, Reason::Needed(space, Box::new(reason)));
        self.plan.leftovers.push(Leftover { function, value, place: place.value(), reason });
    }

    /// Leaves an operand generic. If its space is known, `reason` says why.
    fn keep(&mut self, user: Instruction<'c>, index: u32, reason: Reason<'c>) {
        let (value, generic) = (user.operand(index), self.view.generic.space);
        self.want(user, index, value.ty());
        let known = self.view.origins(value).iter().find_map(|origin| match origin.source {
            Source::Space(space) => Some(space).filter(|&space| space != generic),
            _ => None,
        });
        known.into_iter().zip([reason]).for_each(|(space, reason)| self.leave(value, user, space, reason));
    }

    fn keep_rest(&mut self, user: Instruction<'c>, is_done: impl Fn(u32) -> bool) {
        for index in (0..user.operand_count()).filter(|&index| !is_done(index)) {
            self.keep(user, index, Reason::of_use(user));
        }
    }

    fn plan_user(&mut self, user: Instruction<'c>) {
        if self.differences.contains(&user.value()) {
            return;
        }
        self.note_constants(user);
        let (view, call) = (self.view, user.as_call());
        let planned = match user.opcode() {
            _ if view.graph.carriers.contains(&user) => self.plan_carrier(user),
            Opcode::AddrSpaceCast => self.plan_cast(user),
            Opcode::ICmp => self.plan_comparison(user),
            Opcode::PtrToInt if user.is_used() && user.uses().all(|slot| self.differences.contains(&slot.user())) => {
                self.add(user, Edit::EraseIfUnused);
                Some(())
            }
            Opcode::PtrToInt | Opcode::IntToPtr => self.plan_number(user),
            _ if user.intrinsic_name() == "llvm.fake.use" => {
                (0..user.operand_count() - 1)
                    .for_each(|index| self.want(user, index, view.new_type(user.operand(index))));
                Some(())
            }
            Opcode::Ret if !view.context.is_pinned => {
                self.want(user, 0, self.plan.signature.subtypes()[0]);
                Some(())
            }
            _ => call
                .and_then(|call| {
                    self.plan_call(call).or_else(|| self.plan_question(call)).or_else(|| self.plan_builtin(call))
                })
                .or_else(|| self.plan_access(user)),
        };
        if planned.is_none() {
            self.keep_rest(user, |_| false);
        }
        // From version 22, clang writes every null as a cast of the generic one.
        for (index, operand) in
            (0..).zip(user.operands()).filter(|&(_, operand)| view.generic.is_needless_cast_of_null(operand))
        {
            self.add(user, Edit::Constant(index, operand.ty().null()));
        }
    }

    /// Finds the operands, such as a `ptrtoint`, that are no generic pointers but are made of some.
    fn note_constants(&mut self, user: Instruction<'c>) {
        let generic = self.view.generic.space;
        for (index, value) in (0..).zip(user.operands()).filter(|(_, operand)| operand.is_constant()) {
            if !self.view.origins(value).is_empty() || self.plan_constant_number(user, index).is_some() {
                continue;
            }
            let holds_one = value.parts().any(|part| {
                self.generic_constants.from(part, |constant, parts| {
                    parts.extend(constant.parts());
                    constant.ty().scalar_space() == Some(generic) && flow_of(constant) == Flow::SpaceCast
                })
            });
            if holds_one {
                let reason = Reason::Text("is a constant that is made of a generic pointer");
                self.plan.leftovers.push(Leftover {
                    function: self.view.graph.function,
                    value,
                    place: user.value(),
                    reason,
                });
            }
        }
    }

    fn plan_constant_number(&mut self, user: Instruction<'c>, index: u32) -> Option<()> {
        let (generic, number) = (self.view.generic, user.operand(index));
        let pointer = (number.operation() == Some(Opcode::PtrToInt)).then(|| number.operand(0))?;
        (pointer.ty().space() == Some(generic.space) && !is_difference(user.value())).then_some(())?;
        let Source::Space(space) = Origin::of_fixed(pointer, generic).source else { return None };
        let web = self.view.solution.facts.webs.of_constant(user.slot(index));
        (generic.has_same_number(space) || web.and_then(|web| self.space_of_web(web)).is_some())
            .then(|| self.add(user, Edit::ConstantNumber(index, space)))
    }

    fn plan_carrier(&mut self, user: Instruction<'c>) -> Option<()> {
        let (view, own) = (self.view, self.view.origins(user.value()));
        let mut ty = view.new_type(user.value());
        match user.opcode() {
            Opcode::ExtractValue => {
                let whole = view.new_type(user.operand(0));
                ty = field_type(whole, user.field_path());
                self.want(user, 0, whole);
            }
            Opcode::InsertValue => {
                self.plan_insertion(user, ty);
                return Some(());
            }
            _ => {
                for index in 0..user.as_call().map_or(user.operand_count(), |_| 1) {
                    self.want(user, index, view.narrowed(user.operand(index).ty(), own.iter().copied()));
                }
            }
        }
        self.retype(user, ty);
        if user.as_call().is_some() && ty != user.ty() {
            if let Some(mask) = Some(user)
                .filter(|call| call.intrinsic_name() == "llvm.ptrmask")
                .and_then(|call| aligning_mask(&view.solution.facts, call))
            {
                let bits = view.solution.facts.module.pointer_layout(ty.scalar_space()?).index_bits;
                let mask_type = user.operand(1).ty().with_scalar(ty.context().integer_type(bits));
                self.add(user, Edit::Constant(1, mask_type.integer(mask.into())));
            }
            self.add(user, Edit::Redeclare);
        }
        Some(())
    }

    fn plan_cast(&mut self, cast: Instruction<'c>) -> Option<()> {
        let pointer = cast.operand(0);
        match (self.view.origin(cast.value()), self.view.origin(pointer)) {
            // Those that need it narrow take its operand.
            (Some(origin), _) => (origin != Origin::MIXED).then(|| self.add(cast, Edit::EraseIfUnused)),
            _ if self.view.is_loaded_generic(pointer) => Some(()),
            (_, Some(origin))
                if origin.is_blank() || Some(origin.source) == cast.ty().scalar_space().map(Source::Space) =>
            {
                self.add(cast, Edit::Replace(Wanted { value: pointer, ty: cast.ty() }));
                Some(())
            }
            // The device has a cast between two views of global memory.
            (_, Some(Origin { source: Source::Space(space), .. }))
                if self.view.generic.target.has_real_generic(self.view.generic.space)
                    && [space, cast.ty().scalar_space()?]
                        .into_iter()
                        .all(|own| self.view.generic.has_same_number(own)) =>
            {
                self.want(cast, 0, self.view.new_type(pointer));
                Some(())
            }
            // Only null can be cast to a memory that it is not in. Such a cast stands behind a question, and does not run.
            (_, Some(Origin { source: Source::Space(space), .. })) if self.has_questions => {
                let (generic, to) = (self.view.generic, cast.ty().scalar_space()?);
                (generic.keeps_apart(space, to) && space != generic.space && !generic.target.disguises_generic_as(to))
                    .then(|| self.add(cast, Edit::ReplaceWithConstant(generic.null_in(cast.ty()))))?;
                self.plan.has_dead_casts = true;
                Some(())
            }
            _ => None,
        }
    }

    /// The space in which two pointers can be taken together, and whether null may upset their order there.
    fn common_space(&self, pointers: [Value<'c>; 2]) -> Option<(u32, bool)> {
        let both = self.view.origin(pointers[0])?.or(self.view.origin(pointers[1])?);
        let space = Some(self.view.space_of(both)).filter(|&space| space != self.view.generic.space)?;
        Some((space, both.may_be_null() && !self.view.generic.has_plain_null(space)))
    }

    fn plan_comparison(&mut self, comparison: Instruction<'c>) -> Option<()> {
        let (pointers, generic, kind) =
            ([0, 1].map(|index| comparison.operand(index)), self.view.generic, comparison.comparison());
        let is_equality = matches!(kind, Comparison::Equal | Comparison::Unequal);
        if let Some((space, null_upsets_order)) = self.common_space(pointers) {
            if !is_equality && (null_upsets_order || (kind == Comparison::Signed && !generic.has_same_layout(space))) {
                return None;
            }
            (0..2).for_each(|index| self.want(comparison, index, pointers[0].ty().in_space(space)));
            self.add(comparison, Edit::DropFlags);
            return Some(());
        }
        let [Source::Space(first), Source::Space(second)] =
            [self.view.origin(pointers[0])?.source, self.view.origin(pointers[1])?.source]
        else {
            return None;
        };
        let sides = pointers.map(|value| Wanted { value, ty: self.view.new_type(value) });
        let may_be_number =
            pointers.iter().any(|&pointer| self.view.origin(pointer).is_some_and(Origin::may_be_number));
        // That may be a function, whose address a host hands over as it does a global one.
        let may_be_code = |pointer| {
            self.view.origin(pointer).is_some_and(|own| own.source == Source::Space(generic.space) && !own.is_object)
        };
        (is_equality && !may_be_number && !pointers.into_iter().any(may_be_code) && generic.keeps_apart(first, second))
            .then(|| self.add(comparison, Edit::CompareWithNull(sides)))
    }

    fn plan_difference(&mut self, difference: Instruction<'c>) -> Option<()> {
        let pointer = |index| {
            Some(difference.operand(index))
                .filter(|side| side.operation() == Some(Opcode::PtrToInt))
                .map(|side| side.operand(0))
        };
        let pointers = [pointer(0)?, pointer(1)?];
        let (space, _) = self.common_space(pointers).filter(|&(_, null_upsets_order)| !null_upsets_order)?;
        self.add(difference, Edit::Subtract(pointers.map(|value| Wanted { value, ty: value.ty().in_space(space) })));
        self.differences.insert(difference.value());
        Some(())
    }

    fn plan_call(&mut self, call: Call<'c>) -> Option<()> {
        let callee = *self.callees.get(&call)?;
        let types = View::new(self.view.solution, callee).signature().subtypes();
        for index in 0..call.argument_count() {
            match types.get(1 + index as usize).filter(|&&ty| ty != call.operand(index).ty()) {
                Some(&ty) => self.want(*call, index, ty),
                None => self.keep(*call, index, Reason::of_use(*call)),
            }
        }
        self.keep_rest(*call, |index| index < call.argument_count());
        self.retype(*call, types[0]);
        self.add(*call, Edit::CallVersion(callee));
        Some(())
    }

    fn plan_number(&mut self, cast: Instruction<'c>) -> Option<()> {
        let (view, makes_pointer) = (self.view, cast.opcode() == Opcode::IntToPtr);
        let pointer = if makes_pointer { cast.value() } else { cast.operand(0) };
        let Source::Space(space) = view.origin(pointer)?.source else { return None };
        if space == view.generic.space {
            return Some(());
        }
        let web = view.solution.facts.webs.of_cast(cast).and_then(|web| self.space_of_web(web));
        if !makes_pointer {
            // The two sides of a difference keep one type.
            let is_free = view.generic.has_same_number(space) && !cast.uses().any(|slot| is_difference(slot.user()));
            return (is_free || web.is_some()).then(|| self.want(cast, 0, view.new_type(pointer)));
        }
        self.retype(cast, view.new_type(pointer));
        if view.graph.loaded_numbers.contains(&cast) {
            self.add(cast, Edit::LoadPointer);
        } else if !view.generic.has_same_number(space) && web.is_none() {
            self.add(cast, Edit::CastNumber);
            self.leave(pointer, cast, space, Reason::Text("is made from a number"));
        }
        Some(())
    }

    fn plan_question(&mut self, call: Call<'c>) -> Option<()> {
        let (question, pointer) = (self.questions.asked_by(call)?, call.operand(0));
        let origin = self.view.origin(pointer)?;
        let reply = match origin.source {
            Source::Nothing => Reply::Number(0),
            // This may be code as well as the stack.
            Source::Space(space)
                if space == self.view.generic.space
                    && !origin.is_object
                    && !matches!(question, Question::Conversion(_)) =>
            {
                return None;
            }
            Source::Space(space) if !origin.may_be_number() => self.questions.reply(question, space)?,
            _ => return None,
        };
        let edit = match reply {
            Reply::Pointer => Edit::Replace(Wanted { value: pointer, ty: call.ty() }),
            Reply::Number(0) => Edit::ReplaceWithConstant(self.view.generic.null_in(call.ty())),
            Reply::Number(number) if origin.is_object => Edit::ReplaceWithConstant(call.ty().integer(number.into())),
            Reply::Number(number) => {
                let pointer = Wanted { value: pointer, ty: self.view.new_type(pointer) };
                Edit::ReplaceUnlessNull(pointer, call.ty().integer(number.into()))
            }
        };
        self.add(*call, edit);
        self.plan.has_answers = true;
        Some(())
    }

    fn plan_builtin(&mut self, call: Call<'c>) -> Option<()> {
        let (name, signature) =
            self.view.overload_for(call, &Builtin::called_by(call).filter(|_| self.knows_builtins)?)?;
        (0..).zip(&signature.subtypes()[1..]).for_each(|(index, &ty)| self.want(*call, index, ty));
        self.keep_rest(*call, |index| index < call.argument_count());
        self.add(*call, Edit::CallBuiltin { name, signature });
        Some(())
    }

    fn plan_access(&mut self, user: Instruction<'c>) -> Option<()> {
        let (view, addresses) = (self.view, Some(address_operands(user)).filter(|addresses| !addresses.is_empty())?);
        // What moves to or from a cell of the stack has the cell's type.
        let cells = view.graph.cells.get(&user);
        let moved = cells.map(|cells| {
            let old = if user.opcode() == Opcode::Load { user.ty() } else { user.operand(0).ty() };
            view.narrowed(old, cells.iter().map(|&cell| view.held_in(cell)))
        });
        match (moved, user.opcode()) {
            (Some(ty), Opcode::Load) => self.retype(user, ty),
            (Some(ty), _) => self.want(user, 0, ty),
            _ => {}
        }
        for &cell in cells.into_iter().flatten().filter(|&&cell| view.held_in(cell) != view.at(cell)) {
            let pointer = if user.opcode() == Opcode::Load { user.value() } else { user.operand(0) };
            self.leave(pointer, user, view.space_of(view.at(cell)), Reason::Text(IN_GENERIC_MEMORY));
        }

        let mut types: Vec<Type> = user.as_call().map_or(Vec::new(), |call| call.signature().subtypes().to_vec());
        let mut wanted = Vec::new();
        for &(index, access) in &addresses {
            let ty = self.address_type(user, index, access);
            types.get_mut(1 + index as usize).into_iter().for_each(|parameter| *parameter = ty);
            wanted.push((index, moved.map_or(ty, |moved| ty.pointing_to(moved))));
        }
        if let Some(call) = user.as_call().filter(|call| call.signature().subtypes() != types) {
            let signature = call.signature().with_subtypes(&types);
            call.intrinsic().filter(|intrinsic| !call.is_musttail() && intrinsic.accepts(signature))?;
            if view.generic.target.move_form(call, signature) == MoveForm::Generic {
                for &(index, ty) in &wanted {
                    match ty == user.operand(index).ty() {
                        true => self.want(user, index, ty),
                        false => self.keep(user, index, Reason::Text(MIXED_MOVE)),
                    }
                }
                return Some(());
            }
            wanted.iter().for_each(|&(index, ty)| self.want(user, index, ty));
            self.add(user, Edit::Redeclare);
        } else {
            // A slot that changes its type needs the operand looked at even if that stays as it is.
            wanted.iter().for_each(|&(index, ty)| {
                self.add(user, Edit::Operand(index, Wanted { value: user.operand(index), ty }))
            });
        }
        self.keep_rest(user, |index| {
            (cells.is_some() && index == 0) || addresses.iter().any(|&(address, _)| address == index)
        });
        Some(())
    }

    fn address_type(&mut self, user: Instruction<'c>, index: u32, access: Access) -> Type<'c> {
        let (value, generic) = (user.operand(index), self.view.generic);
        let space =
            self.view.origin(value).map(|origin| self.view.space_of(origin)).filter(|&space| space != generic.space);
        match space.and_then(|space| generic.obstacle(access, space)) {
            Some(obstacle) => {
                self.keep(user, index, Reason::Text(obstacle));
                value.ty()
            }
            None => self.view.new_type(value),
        }
    }

    /// Makes the types of an alloca and its GEPs say what its cells now hold, as far as their offsets stay.
    fn plan_object(&mut self, object: &StackObject<'c>) {
        let (view, leaves, alloca) = (self.view, &self.view.solution.facts.leaves, object.alloca);
        let is_typed = !alloca.ty().subtypes().is_empty();
        let retyped = |ty: Type<'c>, start: u64| {
            let mut spaces = vec![view.generic.space; leaves.count(ty) as usize];
            for placed in leaves.placed(ty)? {
                let space = object.cell_at(start + placed.offset).map(|cell| view.space_of(view.at(cell)));
                spaces[placed.leaf as usize] =
                    space.filter(|&space| object.is_plain_slot || view.generic.has_same_layout(space))?;
            }
            Some(leaves.narrowed(ty, &mut spaces.into_iter()))
                .filter(|&new| new != ty && (object.is_plain_slot || !is_typed))
        };
        for &(holder, start) in [(alloca, 0)].iter().chain(&object.geps) {
            if let Some(ty) = holder.stored_type().and_then(|ty| retyped(ty, start)) {
                self.add(holder, Edit::StoredType(ty));
                self.retype(holder, holder.ty().pointing_to(ty));
            }
        }
    }
}
