//! Decides what becomes of each instruction that gives or takes a generic pointer, without changing anything.

use super::homes::refusal;
use super::intrinsics;
use super::memories::{Memories, Memory};
use super::options::LowerOptions;
use crate::Error;
use crate::analysis::generic::{Graph, PossibleSpaces, SpaceSet};
use crate::analysis::{Flow, address_operands, flow_of, is_difference, is_difference_operand, stores_for_printing};
use crate::llvm::{Call, Function, Instruction, Opcode, Type, Value, ValueKind};
use crate::targets::{Builtin, MoveForm, Question, Questions, Reply, Role, is_of_device_library};

/// An instruction has an arm for each combination of the spaces of its pointers.
const MOST_ARMS: usize = 81;

const NO_OTHER_FORM: &str =
    "this intrinsic is not known to work without a real generic pointer. Give it one in a named space";

const IN_ASSEMBLY: &str = "inline assembly can only take a generic pointer where the device has those, and can give none. \
    Use a pointer in a named space";

/// What holds for the whole module.
#[derive(Clone, Copy)]
pub struct Setting<'a, 'c> {
    pub memories: &'a Memories<'a, 'c>,
    pub spaces: &'a PossibleSpaces<'a, 'c>,
    questions: &'a Questions<'a, 'c>,
    pub options: &'a LowerOptions,
    pub is_logical: bool,
    /// Whether any address gets a tag.
    pub has_tags: bool,
    /// Whether an address has room for one.
    pub has_room: bool,
}

impl<'a, 'c> Setting<'a, 'c> {
    pub fn new(
        memories: &'a Memories<'a, 'c>,
        spaces: &'a PossibleSpaces<'a, 'c>,
        questions: &'a Questions<'a, 'c>,
        options: &'a LowerOptions,
        is_open: bool,
    ) -> Result<Self, Error> {
        let nodes =
            spaces.graphs.iter().flat_map(|graph| (0..graph.nodes.len() as u32).map(|node| (graph.function, node)));
        let Some(in_use) = nodes.map(|(function, node)| spaces.of_node(function, node)).reduce(|all, set| all | set)
        else {
            return Ok(Self {
                memories,
                spaces,
                questions,
                options,
                is_logical: options.logical,
                has_tags: false,
                has_room: false,
            });
        };
        let layout = |space| memories.generic.target.pointer_layout(space);
        let (own, global) = (layout(memories.generic.space), layout(memories.homes.global_or_refusal()?));
        let needs_tags = is_open || memories.within(in_use).any(Memories::is_tagged);
        let is_wide = own.bits >= 64 && memories.fit_into_addresses();
        let has_room = own.bits == global.bits && !own.non_integral && (is_wide || !needs_tags);
        let is_logical = options.logical || !has_room;
        Ok(Self { memories, spaces, questions, options, is_logical, has_room, has_tags: needs_tags && !is_logical })
    }

    pub fn holds_generic(self, ty: Type<'c>) -> bool {
        self.spaces.leaves().count(ty) > 0
    }

    pub fn takes_or_gives_generic(self, signature: Type<'c>) -> bool {
        signature.subtypes().iter().any(|&ty| self.holds_generic(ty))
    }
}

pub enum Step {
    CastToGeneric,
    CastFromGeneric,
    Offset,
    Mask,
    /// An intrinsic that gives its first argument back.
    Forward,
    Compare,
    Difference,
    /// A `ptrtoint` in the logical form.
    Number,
    /// The reply for each memory that the pointer can be in.
    Answer(Vec<(Memory, Reply)>),
    Access(Access),
    /// Inline assembly, or a function of the target. It gets real generic pointers for these arguments.
    RealPointers(Vec<(u32, Vec<Memory>)>),
    /// A store of a value for `vprintf`, which gets a real generic pointer too.
    Printed(Vec<Memory>),
    /// A gather or a scatter, with the positions of its addresses and of its mask.
    Lanes {
        addresses: u32,
        mask: u32,
    },
    /// A call that hands generic pointers on, or whose callee is one.
    Call,
    /// A hint that means nothing for an integer.
    Erase,
}

/// An instruction that gets a copy for each combination of spaces.
pub struct Access {
    /// The position of each address, with the memories that it can be in.
    pub addresses: Vec<(u32, Vec<Memory>)>,
    /// For a declaration that is no intrinsic, the name that each copy calls.
    pub names: Vec<Vec<u8>>,
}

impl Access {
    /// The memory of each address, for each copy.
    pub fn arms(&self) -> Vec<Vec<Memory>> {
        self.addresses.iter().fold(vec![Vec::new()], |arms, (_, memories)| {
            arms.iter().flat_map(|arm| memories.iter().map(move |&memory| [&arm[..], &[memory]].concat())).collect()
        })
    }

    /// That of a call in one arm.
    pub fn signature<'c>(&self, call: Call<'c>, arm: &[Memory]) -> Type<'c> {
        let mut types = call.signature().subtypes().to_vec();
        for (&(index, _), memory) in self.addresses.iter().zip(arm) {
            types.get_mut(1 + index as usize).into_iter().for_each(|ty| *ty = ty.in_space(memory.space));
        }
        call.signature().with_subtypes(&types)
    }
}

pub struct Plan<'c> {
    pub function: Function<'c>,
    /// In the order of the code.
    pub steps: Vec<(Instruction<'c>, Step)>,
}

struct Planner<'a, 'c> {
    setting: Setting<'a, 'c>,
    function: Function<'c>,
}

impl<'c> Plan<'c> {
    pub fn of(setting: Setting<'_, 'c>, graph: &Graph<'c>) -> Result<Self, Error> {
        let (planner, mut steps) = (Planner { setting, function: graph.function }, Vec::new());
        for &user in &graph.users {
            let step = planner.step(user).map_err(|reason| refusal(setting.memories.generic, user.value(), &reason))?;
            steps.extend(step.map(|step| (user, step)));
        }
        Ok(Self { function: graph.function, steps })
    }
}

impl<'c> Planner<'_, 'c> {
    fn is_generic(&self, value: Value<'c>) -> bool {
        self.setting.memories.is_generic(value.ty())
    }

    fn set_of(&self, value: Value<'c>) -> SpaceSet {
        self.setting.spaces.of(self.function, value)
    }

    /// Gives `None` for an instruction that only needs its new types.
    fn step(&self, user: Instruction<'c>) -> Result<Option<Step>, String> {
        let takes_generic = || self.is_generic(user.operand(0));
        let target = self.setting.memories.generic.target;
        let is_disguise = |space| target.disguises_generic_as(space);
        Ok(match user.opcode() {
            Opcode::AddrSpaceCast if self.is_generic(user.value()) => Some(Step::CastToGeneric),
            Opcode::AddrSpaceCast if takes_generic() && user.ty().scalar_space().is_some_and(is_disguise) => {
                return Err("on this target the result may be a generic pointer still, for an intrinsic".into());
            }
            Opcode::AddrSpaceCast => takes_generic().then_some(Step::CastFromGeneric),
            Opcode::GetElementPtr => takes_generic().then_some(Step::Offset),
            Opcode::PtrToInt if self.setting.is_logical && self.setting.has_room && takes_generic() => {
                (!is_difference_operand(user.value())).then_some(Step::Number)
            }
            Opcode::Store
                if takes_generic() && !self.is_generic(user.operand(1)) && stores_for_printing(target, user) =>
            {
                Some(Step::Printed(self.setting.memories.holding_data(self.set_of(user.operand(0)))))
            }
            Opcode::ICmp => takes_generic().then_some(Step::Compare),
            Opcode::Sub => {
                (is_difference(user.value()) && self.is_generic(user.operand(0).operand(0))).then_some(Step::Difference)
            }
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => {
                return user.as_call().map_or(Ok(None), |call| self.call(call));
            }
            Opcode::VAArg
            | Opcode::IndirectBr
            | Opcode::LandingPad
            | Opcode::CatchPad
            | Opcode::CleanupPad
            | Opcode::Resume => {
                let holds_any =
                    user.operands().chain([user.value()]).any(|value| self.setting.holds_generic(value.ty()));
                return if holds_any { Err("this operation needs a real generic pointer".into()) } else { Ok(None) };
            }
            _ => Some(self.addresses_of(user))
                .filter(|addresses| !addresses.is_empty())
                .map(|addresses| Step::Access(Access { addresses, names: Vec::new() })),
        })
    }

    /// Nothing writes to constant memory. Code that would do so may never run, but it still has to compile.
    fn addresses_of(&self, user: Instruction<'c>) -> Vec<(u32, Vec<Memory>)> {
        let addresses = address_operands(user).into_iter().filter(|&(index, _)| self.is_generic(user.operand(index)));
        addresses
            .map(|(index, access)| {
                let mut memories = self.setting.memories.holding_data(self.set_of(user.operand(index)));
                memories.retain(|memory| !access.writes || memory.role != Role::Constant);
                if memories.is_empty() {
                    memories.push(self.setting.memories.global());
                }
                (index, memories)
            })
            .collect()
    }

    fn call(&self, call: Call<'c>) -> Result<Option<Step>, String> {
        let holds_generic = |value: Value<'c>| self.setting.holds_generic(value.ty());
        let (callee, name) = (call.callee_slot().get(), call.intrinsic_name());
        let is_asm = callee.kind() == ValueKind::InlineAsm;
        let mut in_bundles =
            call.operands().take(call.operand_count() as usize - 1).skip(call.argument_count() as usize);
        let (is_in_bundle, is_in_signature) =
            (in_bundles.any(holds_generic), call.arguments().chain([call.value()]).any(holds_generic));
        if name == "llvm.assume" {
            return Ok(is_in_bundle.then_some(Step::Erase));
        } else if is_in_bundle {
            return Err("an operand bundle would take the tag for a part of the address".into());
        } else if is_asm && is_in_signature {
            return self.real_pointers(call).map(Some).ok_or(IN_ASSEMBLY.into());
        } else if !is_in_signature {
            return Ok((self.is_generic(callee) && !is_asm).then_some(Step::Call));
        } else if let Some(question) = self.setting.questions.asked_by(call) {
            return self.answer(call, question).or_else(|problem| self.real_pointers(call).ok_or(problem)).map(Some);
        }
        let step = match call.direct_callee().filter(|callee| callee.is_declaration()) {
            Some(callee) if callee.is_reserved() => self.intrinsic(call)?,
            // A tag among the values that it prints is for the border's check to find.
            Some(callee) if self.setting.memories.generic.target.prints_with(callee) => {
                Some(self.real_pointers(call).ok_or(not_lowered(true))?)
            }
            Some(callee) => {
                Some(self.declaration(call, callee).or_else(|problem| self.real_pointers(call).ok_or(problem))?)
            }
            None => Some(Step::Call),
        };
        if matches!(step, Some(Step::Call) | None) || (call.opcode() == Opcode::Call && !call.is_musttail()) {
            Ok(step)
        } else {
            Err("only a plain call can be replaced by one for each space".into())
        }
    }

    fn answer(&self, call: Call<'c>, question: Question) -> Result<Step, String> {
        let reply = |memory: Memory| {
            let is_apart = matches!(question, Question::Conversion(_)) && memory.role == Role::Constant;
            let reply = self.setting.questions.reply(question, memory.space).or(is_apart.then_some(Reply::Number(0)));
            reply
                .map(|reply| (memory, reply))
                .ok_or(format!("its answer for a pointer into space {} is not known", memory.space))
        };
        let memories = self.setting.memories.holding_data(self.set_of(call.operand(0)));
        memories.into_iter().map(reply).collect::<Result<_, _>>().map(Step::Answer)
    }

    fn intrinsic(&self, call: Call<'c>) -> Result<Option<Step>, String> {
        let (name, memories) = (call.intrinsic_name().trim_start_matches("llvm."), self.setting.memories);
        let (addresses, count) = (self.addresses_of(*call), call.argument_count());
        let mask = match name {
            "ptrmask" => return Ok(Some(Step::Mask)),
            _ if flow_of(call.value()) == Flow::Forwarded && memories.is_generic(call.ty()) => {
                return Ok(Some(Step::Forward));
            }
            _ if name.starts_with("lifetime.") || name.starts_with("invariant.") => return Ok(Some(Step::Erase)),
            "masked.gather" | "vp.gather" | "vp.scatter" => Some(count - 2),
            "masked.scatter" => Some(count - 1),
            _ => None,
        };
        if let (Some(mask), [(addresses, _)]) = (mask, &addresses[..]) {
            return Ok(Some(Step::Lanes { addresses: *addresses, mask }));
        }

        let fallback = || match name {
            // They only leave a note for other tools.
            "annotation" => Ok(Some(Step::Forward)),
            "var.annotation" => Ok(Some(Step::Erase)),
            _ => self.real_pointers(call).map(Some).ok_or(NO_OTHER_FORM.into()),
        };
        // Beside the addresses that we know of, a pointer is data.
        let addresses = match intrinsics::takes_any_space(name) {
            true => self.all_addresses(call, |_, _| true).ok(),
            false => (intrinsics::takes_data(name) || !address_operands(*call).is_empty()).then_some(addresses),
        };
        let Some(access) = addresses.map(|addresses| Access { addresses, names: Vec::new() }) else {
            return fallback();
        };
        let fits = |arm: &Vec<Memory>| {
            let signature = access.signature(call, arm);
            self.accepts_integers(call, signature, |_| true)
                && memories.generic.target.move_form(call, signature) != MoveForm::Generic
        };
        if !access.arms().iter().all(fits) {
            return fallback();
        }
        Ok((!access.addresses.is_empty()).then_some(Step::Access(access)))
    }

    /// Whether the intrinsic has an overload like `signature`, with integers for the generic pointers at the chosen
    /// positions. The result has position 0.
    fn accepts_integers(&self, call: Call<'c>, signature: Type<'c>, is_chosen: impl Fn(u32) -> bool) -> bool {
        let memories = self.setting.memories;
        let as_data = |(position, &ty): (u32, &Type<'c>)| {
            if memories.is_generic(ty) && is_chosen(position) { memories.integer_for(ty) } else { ty }
        };
        let types: Vec<Type> = (0..).zip(signature.subtypes()).map(as_data).collect();
        call.intrinsic().is_some_and(|intrinsic| intrinsic.accepts(signature.with_subtypes(&types)))
    }

    /// For an intrinsic that only takes generic pointers, on a target that has them.
    fn real_pointers(&self, call: Call<'c>) -> Option<Step> {
        let (memories, target) = (self.setting.memories, self.setting.memories.generic.target);
        let keeps_no_pointer = |callee: Function<'c>| match callee.is_reserved() {
            true => target.has_intrinsic(callee) || !address_operands(*call).is_empty(),
            false => target.prints_with(callee) || target.is_of_cuda_runtime(callee) || is_of_device_library(callee),
        };
        // What becomes of a pointer in assembly is for the border's check to find.
        let is_for_memory =
            call.direct_callee().map_or(call.callee_slot().get().kind() == ValueKind::InlineAsm, keeps_no_pointer);
        let is_plain = call.opcode() == Opcode::Call && !call.is_musttail() && !call.signature().is_variadic();
        if !(target.has_real_generic(memories.generic.space) && is_for_memory && is_plain)
            || self.setting.holds_generic(call.ty())
        {
            return None;
        }
        let holders = (0..).zip(call.arguments()).filter(|(_, argument)| self.setting.holds_generic(argument.ty()));
        let with_memories = |(index, argument): (u32, Value<'c>)| {
            // What could as well be a number is data. It may reach memory, where a pointer needs its tag.
            let is_data = self.accepts_integers(call, call.signature(), |position| position == index + 1);
            let is_address = argument.ty().space().is_some() && !is_data;
            is_address.then(|| (index, memories.holding_data(self.set_of(argument))))
        };
        holders.map(with_memories).collect::<Option<_>>().map(Step::RealPointers)
    }

    /// Each generic argument, with those of its memories that `is_possible`.
    fn all_addresses(
        &self,
        call: Call<'c>,
        is_possible: impl Fn(u32, Memory) -> bool,
    ) -> Result<Vec<(u32, Vec<Memory>)>, String> {
        let (mut addresses, mut arms) = (Vec::new(), 1);
        for (index, argument) in (0..)
            .zip(call.arguments())
            .filter(|(_, argument)| argument.ty().space().is_some() && self.is_generic(*argument))
        {
            let mut memories = self.setting.memories.holding_data(self.set_of(argument));
            // What is only ever null or undefined fits any space.
            if self.setting.memories.within(self.set_of(argument)).next().is_none() {
                memories = self
                    .setting
                    .memories
                    .all()
                    .filter(|&memory| is_possible(index, memory))
                    .last()
                    .into_iter()
                    .collect();
            }
            memories.retain(|&memory| is_possible(index, memory));
            arms *= memories.len();
            match arms {
                0 => return Err(format!("it has no overload for the space of its argument {index}")),
                1..=MOST_ARMS => addresses.push((index, memories)),
                _ => return Err(format!("its pointers have more than {MOST_ARMS} combinations of spaces")),
            }
        }
        Ok(addresses)
    }

    fn declaration(&self, call: Call<'c>, callee: Function<'c>) -> Result<Step, String> {
        let (memories, generic) = (self.setting.memories, self.setting.memories.generic);
        let holders = || (0..).zip(call.arguments()).filter(|(_, argument)| self.setting.holds_generic(argument.ty()));
        let has_only_addresses =
            !self.setting.holds_generic(call.ty()) && holders().all(|(_, argument)| argument.ty().space().is_some());
        let builtin = Builtin::called_by(call).filter(|builtin| holders().all(|(index, _)| builtin.accesses(index)));
        let stack = memories.of_space(memories.homes.stack);
        let is_on_stack = |argument| memories.within(self.set_of(argument)).all(|memory| memory == stack);
        let may_change = self.setting.options.declarations && !generic.target.provides(callee);
        let is_printing = callee.has_name(b"printf") && !self.setting.takes_or_gives_generic(call.signature());

        let addresses = match &builtin {
            Some(builtin) if has_only_addresses => {
                self.all_addresses(call, |index, memory| builtin.has_overload(index, memory.role))?
            }
            _ if has_only_addresses && is_printing => self.all_addresses(call, |_, _| true)?,
            _ if may_change => return Ok(Step::Call),
            // Pointers into the stack keep their number there.
            _ if has_only_addresses
                && generic.holds_stack()
                && holders().all(|(_, argument)| is_on_stack(argument)) =>
            {
                self.all_addresses(call, |_, memory| memory == stack)?
            }
            _ => return Err(not_lowered(generic.target.provides(callee)).into()),
        };
        let mut access = Access { addresses, names: Vec::new() };
        for arm in access.arms() {
            let spelled = |memory: &Memory| if *memory == stack { generic.target.alloca_space() } else { memory.space };
            let spaces: Vec<_> =
                access.addresses.iter().map(|&(index, _)| index).zip(arm.iter().map(spelled)).collect();
            let name =
                builtin.as_ref().map_or(Some(callee.name()), |builtin| builtin.overload(generic.target, &spaces));
            let is_usable = |name: &Vec<u8>| {
                generic.target.module().global_named(name).is_none_or(|holder| {
                    let is_leaving =
                        holder.is_declaration() && self.setting.takes_or_gives_generic(holder.value_type());
                    holder.as_function().is_some()
                        && (is_leaving || holder.value_type() == access.signature(call, &arm))
                })
            };
            access.names.push(name.filter(is_usable).ok_or("the name of one of its overloads is taken")?);
        }
        Ok(Step::Access(access))
    }
}

/// The reason for refusing a declaration.
pub fn not_lowered(is_of_target: bool) -> &'static str {
    if is_of_target {
        "the target provides this function, and would take the tag for a part of the address"
    } else {
        "it shares a generic pointer with another module. Link that in first, or lower both with the option `declarations`"
    }
}
