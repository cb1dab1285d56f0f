//! Finds the addresses that are only handed on as numbers. Nobody can tell whether those count in the generic space.
//!
//! ```text
//! %b = ptrtoint %begin                 a web has all the integers that hold one address, or are set against each other
//! %e = ptrtoint %end
//! %last = add %e, -4                   it is still an address
//! %size = sub %last, %b                this is the same in every space, so it may go anywhere
//! ```
//!
//! A web is *closed* if each use of its numbers gives another of them, makes a generic pointer, or has a result that does
//! not depend on where the space lies. If its pointers are all in one space, it can take that space's own addresses.

use super::regions::{Id, Regions};
use crate::analysis::numbers::{Address, Content, Distance, Rule, follow_numbers, is_within_page};
use crate::analysis::{Source, TakenAddresses, behind_casts, direct_calls, known_callee, whole_accesses};
use crate::graph::post_order;
use crate::llvm::{Call, Comparison, Function, Instruction, Opcode, Place, Use, Value, ValueKind};
use crate::targets::Generic;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Web<'c> {
    /// Its `ptrtoint` and `inttoptr` instructions.
    pub casts: Vec<Instruction<'c>>,
    /// The pointers of its constant `ptrtoint`s.
    pub constants: Vec<Value<'c>>,
    pub crosses_calls: bool,
    /// Whether zero may stand for null in it.
    pub has_zero: bool,
    /// The instructions that compute with its numbers. Their flags speak of generic addresses.
    pub arithmetic: Vec<Instruction<'c>>,
    /// How far its offsets may lead.
    pub distance: Option<Distance>,
    pub has_large_offsets: bool,
    /// Whether it reads or changes the bits within a page, which are not 0 in every null.
    pub has_low_bits: bool,
    is_open: bool,
}

/// The closed webs of a module.
#[derive(Default)]
pub struct Webs<'c> {
    pub all: Vec<Web<'c>>,
    of_cast: FxHashMap<Instruction<'c>, usize>,
    of_constant: FxHashMap<Use<'c>, usize>,
    /// For each function, its part of the `arithmetic` and of the `casts` of each web.
    parts: FxHashMap<Function<'c>, Vec<(Instruction<'c>, usize)>>,
}

/// What a use does with an address.
enum Fate<'c> {
    /// It stays in this value, slot or function's result.
    Stays(Value<'c>),
    BecomesPointer,
    /// It is set against these other addresses.
    Meets(Vec<Value<'c>>),
    ShowsLowBits,
    MeetsZero,
}

struct Search<'a, 'c> {
    generic: Generic<'a, 'c>,
    contents: FxHashMap<Value<'c>, Content>,
    taken: TakenAddresses<'c>,
    regions: Regions,
    ids: FxHashMap<Value<'c>, Id>,
    /// What is known of each id, before they are joined.
    parts: Vec<Web<'c>>,
}

impl<'c> Webs<'c> {
    pub fn find(generic: Generic<'_, 'c>) -> Self {
        let module = generic.target.module();
        let casts: Vec<Value> =
            module.instructions().map(Instruction::value).filter(|&own| is_start(generic, own)).collect();
        let slots = module.instructions().flat_map(|user| user.slots());
        let constants: Vec<Use> =
            slots.filter(|slot| slot.get().is_constant() && is_start(generic, slot.get())).collect();
        if casts.is_empty() && constants.is_empty() {
            return Self::default();
        }
        let starts = casts.iter().copied().chain(constants.iter().flat_map(|&slot| receivers(slot)));
        let reached = post_order(starts, |number| later_numbers(number).collect::<Vec<_>>());
        let wanted = reached.iter().copied().chain(constants.iter().map(|slot| slot.get())).collect();
        let contents = follow_numbers(module, wanted, |number| own_rule(generic, number));
        let (regions, ids, parts) = Default::default();
        let mut search = Search { generic, contents, taken: TakenAddresses::with_used_lists(), regions, ids, parts };

        reached.into_iter().for_each(|number| search.read_number(number));
        let of_constants: Vec<Id> = constants.iter().map(|&slot| search.read_constant(slot)).collect();
        let (mut webs, mut numbers) = (Self::default(), FxHashMap::default());
        let mut joined: Vec<Web> = search.parts.iter().map(|_| Web::default()).collect();
        (0..).zip(search.parts).for_each(|(id, part)| joined[search.regions.root(id) as usize].add(part));
        for (id, web) in (0..).zip(joined).filter(|(_, web)| web.is_usable(generic)) {
            numbers.insert(id, webs.all.len());
            webs.of_cast.extend(web.casts.iter().map(|&cast| (cast, webs.all.len())));
            for &own in web.arithmetic.iter().chain(&web.casts) {
                webs.parts.entry(own.function()).or_default().push((own, webs.all.len()));
            }
            webs.all.push(web);
        }
        let numbered = |(slot, id)| Some((slot, *numbers.get(&search.regions.root(id))?));
        webs.of_constant = constants.into_iter().zip(of_constants).filter_map(numbered).collect();
        webs
    }

    /// The instructions of a function that make its webs' numbers or compute with them, each with its web.
    pub fn parts_in(&self, function: Function<'c>) -> &[(Instruction<'c>, usize)] {
        self.parts.get(&function).map_or(&[], Vec::as_slice)
    }

    pub fn of_cast(&self, cast: Instruction<'c>) -> Option<usize> {
        self.of_cast.get(&cast).copied()
    }

    /// For an operand that is a constant `ptrtoint`.
    pub fn of_constant(&self, slot: Use<'c>) -> Option<usize> {
        self.of_constant.get(&slot).copied()
    }
}

impl Web<'_> {
    fn is_usable(&self, generic: Generic) -> bool {
        let has = |opcode| self.casts.iter().any(|cast| cast.opcode() == opcode);
        let has_start = has(Opcode::PtrToInt) || !self.constants.is_empty();
        !self.is_open && has_start && (generic.narrows_from_numbers || !has(Opcode::IntToPtr))
    }

    fn add(&mut self, part: Self) {
        self.casts.extend(part.casts);
        self.constants.extend(part.constants);
        self.crosses_calls |= part.crosses_calls;
        self.has_zero |= part.has_zero;
        self.arithmetic.extend(part.arithmetic);
        self.distance = self.distance.into_iter().chain(part.distance).reduce(Distance::or);
        self.has_large_offsets |= part.has_large_offsets;
        self.has_low_bits |= part.has_low_bits;
        self.is_open |= part.is_open;
    }
}

/// Whether it is a `ptrtoint` that gives all of a generic address.
fn is_start(generic: Generic, number: Value) -> bool {
    number.operation() == Some(Opcode::PtrToInt)
        && number.operand(0).ty().space() == Some(generic.space)
        && number.ty().scalar_bits() == Some(generic.target.pointer_layout(generic.space).bits)
}

fn is_extreme(value: Value) -> bool {
    value.as_call().is_some_and(|call| matches!(call.intrinsic_name(), "llvm.umax" | "llvm.umin"))
}

/// The `ptrtoint` in `~address` or in `constant - address`.
fn negated<'c>(generic: Generic, number: Value<'c>) -> Option<Value<'c>> {
    let inner = match number.as_instruction()?.opcode() {
        Opcode::Xor if number.operand(1).as_signed_integer() == Some(-1) => number.operand(0),
        Opcode::Sub if number.operand(0).as_signed_integer().is_some() => number.operand(1),
        _ => return None,
    };
    Some(inner).filter(|&inner| is_start(generic, inner))
}

/// What a sum takes away. The optimizer writes `end - begin - 1` as `end + ~begin`.
fn subtracted<'c>(generic: Generic, sum: Value<'c>) -> Option<Value<'c>> {
    (sum.operation() == Some(Opcode::Add)).then(|| sum.operands().find_map(|side| negated(generic, side)))?
}

fn own_rule<'c>(generic: Generic, number: Value<'c>) -> Option<Rule<'c>> {
    if is_start(generic, number) {
        Some(Rule::AddressOf(number.operand(0), Address::in_space(Address::SOME_SPACE)))
    } else if (number.kind() == ValueKind::Expression && number.ty().scalar_bits().is_some())
        || subtracted(generic, number).is_some()
    {
        Some(Rule::Fixed(Content::any(number, Distance::Anywhere)))
    } else {
        is_extreme(number).then(|| Rule::AnyOf(vec![number.operand(0), number.operand(1)]))
    }
}

/// What gets the number in `slot`, or something that is computed from it. A function stands for its result.
fn receivers(slot: Use<'_>) -> Vec<Value<'_>> {
    let Some(user) = slot.user().as_instruction() else { return Vec::new() };
    match (user.opcode(), user.as_call().and_then(known_callee)) {
        (Opcode::Ret, _) => vec![user.function().value()],
        (Opcode::Store, _) => {
            Vec::from_iter(Some(behind_casts(user.operand(1))).filter(|own| own.operation() == Some(Opcode::Alloca)))
        }
        (_, Some(callee)) => {
            user.slots().zip(callee.arguments()).filter(|&(own, _)| own == slot).map(|(_, to)| to).collect()
        }
        _ => Vec::from_iter(Some(user.value()).filter(|own| own.ty().scalar_bits().is_some())),
    }
}

/// The calls of a function, or the loads of a slot.
fn readers(holder: Value<'_>) -> Option<Vec<Value<'_>>> {
    match holder.as_function() {
        Some(function) => Some(direct_calls(function).map(|call| call.value()).collect()),
        None => (holder.operation() == Some(Opcode::Alloca))
            .then(|| whole_accesses(holder).into_iter().flatten().filter(|own| !own.ty().is_void()).collect()),
    }
}

fn later_numbers(number: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    readers(number).unwrap_or_else(|| number.uses().flat_map(receivers).collect()).into_iter()
}

impl<'c> Search<'_, 'c> {
    fn address_in(&self, number: Value<'c>) -> Option<Address> {
        match self.contents.get(&number)? {
            Content::Address(address) => Some(*address),
            _ => None,
        }
    }

    fn add_part(&mut self) -> Id {
        self.parts.push(Web::default());
        self.regions.add()
    }

    fn id_of(&mut self, number: Value<'c>) -> Id {
        let id = self.ids.get(&number).copied().unwrap_or_else(|| self.add_part());
        *self.ids.entry(number).or_insert(id)
    }

    fn read_constant(&mut self, slot: Use<'c>) -> Id {
        let id = self.add_part();
        self.parts[id as usize].constants.push(slot.get().operand(0));
        self.parts[id as usize].is_open = self.address_in(slot.get()).is_none();
        self.read_use(id, slot);
        id
    }

    fn read_number(&mut self, number: Value<'c>) {
        let Some(address) = self.address_in(number) else {
            // A slot that also holds other numbers may still give an address to one of its loads.
            let (id, readers) = (self.id_of(number), readers(number).unwrap_or_default());
            self.parts[id as usize].is_open = true;
            return readers.into_iter().for_each(|reader| self.join(id, reader));
        };
        let id = self.id_of(number);
        let part = &mut self.parts[id as usize];
        (part.has_zero, part.distance) = (address.may_be_null, Some(address.offset.distance));
        part.has_large_offsets = !address.has_small_steps;
        part.has_low_bits |= matches!(number.operation(), Some(Opcode::And | Opcode::Or | Opcode::Xor));
        part.crosses_calls |= matches!(number.kind(), ValueKind::Argument | ValueKind::Function);
        part.casts.extend(number.as_instruction().filter(|_| is_start(self.generic, number)));
        part.is_open |= has_stated_range(number);
        let Some(readers) = readers(number) else {
            return number.uses().for_each(|slot| self.read_use(id, slot));
        };
        let has_other_callers = |function: Function<'c>| !self.taken.sees_all_callers_of(function);
        self.parts[id as usize].is_open |= number.as_function().is_some_and(has_other_callers);
        readers.into_iter().for_each(|reader| self.join(id, reader));
    }

    fn join(&mut self, id: Id, number: Value<'c>) {
        // Each use of a constant is in a web of its own.
        self.parts[id as usize].is_open |= self.address_in(number).is_none() || number.kind() == ValueKind::Expression;
        let other = self.id_of(number);
        self.regions.join(id, other);
    }

    fn read_use(&mut self, id: Id, slot: Use<'c>) {
        let user = slot.user().as_instruction();
        let fate = user.and_then(|user| self.fate(user, slot));
        self.parts[id as usize].arithmetic.extend(user.filter(|user| !user.ty().is_void() && user.as_call().is_none()));
        // What is made of an address belongs to its web, even where that is the end of it.
        let heirs: Vec<Value> = receivers(slot).into_iter().filter(|&heir| self.address_in(heir).is_some()).collect();
        heirs.into_iter().for_each(|heir| self.join(id, heir));
        let part = &mut self.parts[id as usize];
        match fate {
            None => part.is_open = true,
            Some(Fate::BecomesPointer) => part.casts.extend(user),
            Some(Fate::ShowsLowBits) => part.has_low_bits = true,
            Some(Fate::MeetsZero) => part.has_zero = true,
            Some(Fate::Stays(holder)) => self.join(id, holder),
            Some(Fate::Meets(others)) => {
                let sums =
                    user.into_iter().flat_map(|user| user.uses()).filter_map(|slot| slot.user().as_instruction());
                part.arithmetic.extend(sums.filter(|sum| sum.opcode() == Opcode::Add));
                others.into_iter().for_each(|other| self.join(id, other));
            }
        }
    }

    /// Gives `None` for a use that could tell where the space lies.
    fn fate(&self, user: Instruction<'c>, slot: Use<'c>) -> Option<Fate<'c>> {
        let beside = |user: Value<'c>, own: Value<'c>| user.operand(u32::from(user.operand(0) == own));
        let (value, other) = (user.value(), || beside(user.value(), slot.get()));
        let is_low_mask = |user: Value<'c>, own: Value<'c>, shift: u64| {
            user.operation() == Some(Opcode::And)
                && beside(user, own).as_integer().is_some_and(|mask| is_within_page(mask, shift))
        };
        let all_users = |is_fine: &dyn Fn(Value<'c>) -> bool| value.uses().all(|slot| is_fine(slot.user()));
        // An order only stays if no offset leads below the start of the space.
        let can_be_ordered = || {
            let is_upward = |side| self.address_in(side).is_some_and(|address| address.offset.bounds.is_small_step());
            user.operands().take(2).all(is_upward)
        };
        let is_negation = || match user.opcode() {
            Opcode::Xor => other().as_signed_integer() == Some(-1),
            _ => user.operand(0).as_signed_integer().is_some(),
        };
        Some(match user.opcode() {
            Opcode::IntToPtr => (user.ty().space() == Some(self.generic.space)).then_some(Fate::BecomesPointer)?,
            Opcode::ICmp if is_equality(user) && other().as_integer() == Some(0) => Fate::MeetsZero,
            Opcode::ICmp if is_equality(user) || (user.comparison() != Comparison::Signed && can_be_ordered()) => {
                Fate::Meets(vec![other()])
            }
            Opcode::Sub if user.operands().all(|side| self.address_in(side).is_some()) => Fate::Meets(vec![other()]),
            Opcode::And if is_low_mask(value, slot.get(), 0) => Fate::ShowsLowBits,
            Opcode::Trunc if user.ty().scalar_bits().is_some_and(|bits| is_within_page(1, (bits - 1).into())) => {
                Fate::ShowsLowBits
            }
            Opcode::URem if user.slot(0) == slot => {
                let divisor = other().as_integer().filter(|divisor| divisor.is_power_of_two())?;
                is_within_page(divisor - 1, 0).then_some(Fate::ShowsLowBits)?
            }
            Opcode::Trunc | Opcode::LShr if user.slot(0) == slot => {
                let shift = if user.opcode() == Opcode::LShr { user.operand(1).as_integer()? } else { 0 };
                all_users(&|masked| is_low_mask(masked, value, shift)).then_some(Fate::ShowsLowBits)?
            }
            Opcode::Sub | Opcode::Xor if is_negation() && all_users(&|masked| is_low_mask(masked, value, 0)) => {
                Fate::ShowsLowBits
            }
            Opcode::Add if subtracted(self.generic, value).is_some() => {
                Fate::Meets(vec![subtracted(self.generic, value)?])
            }
            Opcode::Sub | Opcode::Xor if is_negation() => {
                negated(self.generic, value)?;
                all_users(&|sum| sum.operation() == Some(Opcode::Add)).then_some(())?;
                Fate::Meets(value.uses().map(|slot| beside(slot.user(), value)).collect())
            }
            _ if is_extreme(value) && !can_be_ordered() => return None,
            Opcode::Call | Opcode::Invoke if known_callee(user.as_call()?).is_none() && !is_extreme(value) => {
                return None;
            }
            _ => Fate::Stays(*receivers(slot).first()?),
        })
    }
}

fn has_stated_range(number: Value) -> bool {
    let (holder, place) = match number.kind() {
        ValueKind::Argument => (Some(number.function().attributes()), Place::parameter(number.argument_index())),
        _ => (number.as_function().map(Function::attributes).or(number.as_call().map(Call::attributes)), Place::RESULT),
    };
    holder.is_some_and(|holder| holder.has(place, "range"))
        || (number.as_instruction().is_some() && number.has_attachment(number.ty().context().metadata_kind("range")))
}

fn is_equality(comparison: Instruction) -> bool {
    matches!(comparison.comparison(), Comparison::Equal | Comparison::Unequal)
}

/// Whether offsets of such a distance keep an address in `space`.
pub fn stays_in_its_space(generic: Generic, space: u32, distance: Distance) -> bool {
    match distance {
        Distance::Within(Source::Nothing) => true,
        Distance::Within(source) if source == Source::Space(space) => true,
        // Any other memory, such as the constant one, may be a view of a larger one, in which that distance leads out.
        Distance::Within(_) => generic.target.role(space).is_whole_memory(),
        Distance::Anywhere => false,
    }
}
