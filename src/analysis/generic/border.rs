//! Finds a generic pointer whose bits may cross into code that is not lowered, or come from there.
//!
//! Lowered code reads a tag where other code has a part of the address. The bits can travel as a pointer, as a number,
//! or in memory that both sides reach. So every value and every region of memory is a node, with an edge wherever bits
//! are copied or computed with. Only the calls that are known to treat their operands as data stay on this side.
//!
//! A narrow number or a float may be a piece of an address too. It only stays apart from the pointers in the same memory
//! if the type-based alias information of its load or store says so.

use super::Leaves;
use super::regions::{Id, Regions};
use crate::analysis::{address_operands, is_difference, stores_for_printing, underlying_object};
use crate::graph::post_order;
use crate::llvm::{Call, Function, Global, Instruction, Module, Opcode, Type, Value, ValueKind};
use crate::targets::{Generic, is_host_entry, kernels, treats_operands_as_data};
use rustc_hash::{FxHashMap, FxHashSet};

/// Who is on the other side of a symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Neighbour {
    Nobody,
    Lowered,
    NotLowered,
}

pub struct Surroundings<'a, 'c> {
    /// Who defines the functions that the module declares.
    pub behind_imports: Neighbour,
    /// Who may call one that it exports.
    pub behind_export: &'a dyn Fn(Global<'c>) -> Neighbour,
    /// Who may leave the address of a function in a host's buffer, or call one that it finds there.
    pub behind_buffers: Neighbour,
    /// Whether a value of this function may hold a pointer with a tag.
    pub may_have_tag: &'a dyn Fn(Function<'c>, Value<'c>) -> bool,
    /// Whether a number may become a pointer in any space, as on a CPU.
    pub has_one_memory: bool,
}

pub struct Crossing<'c> {
    /// The pointer, or a function or a call with one in its signature.
    pub value: Value<'c>,
    pub is_leaving: bool,
    /// The symbols and instructions through which the module shares anything with the other side.
    pub gates: Vec<Value<'c>>,
}

/// The bits of a value, those in the memory that it points into, or those of the plain numbers there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum End {
    Bits(Id),
    Memory(Id),
    Plain(Id),
}

/// The first ids stand for other modules, for what a host passes, for the address of any function, and for all that
/// CUDA prints.
const NOT_LOWERED: Id = 0;
const LOWERED: Id = 1;
const HOST: Id = 2;
const CODE: Id = 3;
const PRINTED: Id = 4;

/// A mask below this leaves nothing of an address's tag.
const LOW_BITS: u64 = 1 << 32;

/// What clang calls the types as which no program may read or write a part of a pointer.
const PLAIN_NUMBERS: [&str; 7] = ["bool", "short", "int", "half", "_Float16", "float", "double"];

struct Reader<'a, 'c> {
    module: &'a Module<'c>,
    generic: Generic<'a, 'c>,
    leaves: &'a Leaves<'a, 'c>,
    around: &'a Surroundings<'a, 'c>,
    regions: Regions,
    ids: FxHashMap<Value<'c>, Id>,
    results: FxHashMap<Function<'c>, Id>,
    edges: Vec<(End, End)>,
    /// The values that hold generic pointers, in the module's order.
    holders: Vec<(Id, Value<'c>)>,
    gates: Vec<Value<'c>>,
    /// Whether code that is not lowered may run beside this, and name the module's variables.
    shares_variables: bool,
    taken_functions: Vec<Function<'c>>,
    indirect_calls: Vec<Call<'c>>,
    /// What all indirect calls give, and then what they pass at each position.
    indirect_places: Vec<Id>,
    /// The memory from which `vprintf` takes its values.
    printed: Vec<Id>,
    is_opencl: bool,
}

pub fn find_crossing<'c>(
    generic: Generic<'_, 'c>,
    leaves: &Leaves<'_, 'c>,
    around: &Surroundings<'_, 'c>,
) -> Option<Crossing<'c>> {
    let (module, mut regions) = (generic.target.module(), Regions::default());
    let ids = [regions.add_closed(), regions.add_closed(), regions.add_closed(), regions.add(), regions.add()];
    debug_assert_eq!(ids, [NOT_LOWERED, LOWERED, HOST, CODE, PRINTED]);
    let (ids, results, edges, holders, gates) = Default::default();
    let (shares_variables, taken_functions, indirect_calls, indirect_places, printed) = Default::default();
    let mut reader = Reader {
        module,
        generic,
        leaves,
        around,
        regions,
        ids,
        results,
        edges,
        holders,
        gates,
        shares_variables,
        taken_functions,
        indirect_calls,
        indirect_places,
        printed,
        is_opencl: generic.target.dialect().is_opencl,
    };
    module.instructions().for_each(|instruction| reader.read_instruction(instruction));
    reader.read_symbols();
    let found = reader.read_indirect_calls().map(|value| (value, true)).or_else(|| reader.search());
    found.map(|(value, is_leaving)| Crossing { value, is_leaving, gates: reader.gates })
}

impl<'c> Reader<'_, 'c> {
    /// Whether a value of this type can hold a whole address.
    fn is_wide(&self, ty: Type<'c>) -> bool {
        let bytes = u64::from(self.generic.target.pointer_layout(self.generic.space).bits / 8);
        ty.scalar_space().is_some() || (!ty.scalar().is_float() && self.module.size_of(ty) >= Some(bytes))
    }

    /// A pointer in a named space is no number, and has no tag. A flag only chooses.
    fn has_bits(&self, value: Value<'c>) -> bool {
        value.ty().scalar_space().is_none_or(|space| space == self.generic.space) && value.ty().scalar_bits() != Some(1)
    }

    /// Gives `None` for a constant that leads nowhere.
    fn id_of(&mut self, value: Value<'c>) -> Option<Id> {
        if let Some(&id) = self.ids.get(&value) {
            return Some(id);
        }
        if value.parent_function().is_some() {
            let id = self.regions.add();
            self.holders.extend((self.leaves.count(value.ty()) > 0).then_some((id, value)));
            return Some(*self.ids.entry(value).or_insert(id));
        }
        let is_new =
            |part: &Value<'c>| !self.ids.contains_key(part) && (part.is_global() || part.parts().next().is_some());
        for part in post_order(Some(value).filter(is_new), |whole| whole.parts().filter(is_new)) {
            let id = if part.kind() == ValueKind::Function { CODE } else { self.regions.add() };
            self.taken_functions.extend(part.as_function());
            part.parts().filter_map(|inner| self.ids.get(&inner)).for_each(|&inner| self.regions.join(id, inner));
            self.ids.insert(part, id);
        }
        self.ids.get(&value).copied()
    }

    fn result_of(&mut self, function: Function<'c>) -> Id {
        *self.results.entry(function).or_insert_with(|| self.regions.add())
    }

    /// Makes `value` flow to `end`, or if it `is_filled`, the other way.
    fn connect(&mut self, value: Value<'c>, end: End, is_filled: bool) {
        let Some(id) = self.id_of(value) else { return };
        if self.is_wide(value.ty()) {
            let class = match end {
                End::Bits(other) => other,
                End::Memory(address) | End::Plain(address) => self.regions.contents_of(address),
            };
            self.regions.join(id, class);
        }
        if self.has_bits(value) && !value.is_constant() {
            self.edges.push(if is_filled { (end, End::Bits(id)) } else { (End::Bits(id), end) });
        }
    }

    fn send(&mut self, value: Value<'c>, to: End) {
        self.connect(value, to, false);
    }

    fn fill(&mut self, value: Value<'c>, from: End) {
        self.connect(value, from, true);
    }

    fn is_plain_number(&self, access: Instruction<'c>) -> bool {
        let kind = self.module.context().metadata_kind("tbaa");
        let tag = access.attachments().into_iter().find(|attachment| attachment.kind == kind);
        let name = tag.and_then(|tag| tag.node.operands().nth(1)?.operands().next());
        name.is_some_and(|name| PLAIN_NUMBERS.iter().any(|plain| plain.as_bytes() == name.text()))
    }

    fn indirect_place(&mut self, position: usize) -> End {
        while self.indirect_places.len() <= position {
            self.indirect_places.push(self.regions.add());
        }
        End::Bits(self.indirect_places[position])
    }

    fn copy(&mut self, from: Value<'c>, to: Value<'c>) {
        if let Some((from, to)) = self.id_of(from).zip(self.id_of(to)) {
            let contents = [from, to].map(|address| self.regions.contents_of(address));
            self.regions.join(contents[0], contents[1]);
            self.edges.push((End::Memory(from), End::Memory(to)));
        }
    }

    /// An address that is a fixed number may be anything that the host knows.
    fn memory_of(&mut self, access: Instruction<'c>, address: Value<'c>) -> End {
        let id = self.id_of(address).unwrap_or(HOST);
        if self.is_plain_number(access) { End::Plain(id) } else { End::Memory(id) }
    }

    fn read_instruction(&mut self, user: Instruction<'c>) {
        let value = user.value();
        if let Some(call) = user.as_call() {
            return self.read_call(call);
        }
        match user.opcode() {
            Opcode::Load => {
                let memory = self.memory_of(user, user.operand(0));
                self.fill(value, memory);
            }
            // It is stored as a real generic pointer.
            Opcode::Store if stores_for_printing(self.generic.target, user) && !self.has_bits(user.operand(1)) => {}
            Opcode::Store => {
                let (stored, memory) = (user.operand(0), self.memory_of(user, user.operand(1)));
                self.send(stored, memory);
                if stored.operation() == Some(Opcode::Load) && !self.is_wide(stored.ty()) && !self.is_plain_number(user)
                {
                    self.copy(stored.operand(0), user.operand(1));
                }
            }
            Opcode::AtomicRMW | Opcode::AtomicCmpXchg => {
                let memory = self.memory_of(user, user.operand(0));
                user.operands().skip(1).for_each(|stored| self.send(stored, memory));
                self.fill(value, memory);
            }
            Opcode::Ret => {
                let result = self.result_of(user.function());
                user.operands().for_each(|returned| self.send(returned, End::Bits(result)));
            }
            Opcode::ICmp | Opcode::Alloca => {}
            Opcode::And if keeps_only_low_bits(user) => {}
            _ if value.ty().is_void() || is_distance_in_object(value) => {}
            opcode => {
                let own = End::Bits(self.id_of(value).expect("an instruction has an id"));
                // An offset does not lead to another object, unless it is added to null.
                let is_offset = opcode == Opcode::GetElementPtr && user.operand(0).kind() != ValueKind::Null;
                let count = if is_offset { 1 } else { user.operand_count() as usize };
                user.operands().take(count).for_each(|operand| self.send(operand, own));
                if opcode == Opcode::IntToPtr && self.around.has_one_memory && !self.has_bits(value) {
                    self.read_plain_address(user);
                }
            }
        }
    }

    /// A pointer in a named space needs the address itself.
    fn read_plain_address(&mut self, cast: Instruction<'c>) {
        if let Some(number) = self.id_of(cast.operand(0)) {
            self.edges.push((End::Bits(number), End::Memory(NOT_LOWERED)));
            self.gates.push(cast.value());
        }
    }

    fn read_call(&mut self, call: Call<'c>) {
        let pointer = call.callee_slot().get();
        let Some(callee) = call.direct_callee() else {
            if self.generic.target.is_plain_assembly(call) {
                return self.read_builtin(call);
            } else if pointer.kind() == ValueKind::InlineAsm {
                return self.cross(call, call.value(), Neighbour::NotLowered);
            }
            self.id_of(pointer).into_iter().for_each(|id| self.regions.join(id, CODE));
            for (position, value) in [call.value()].into_iter().chain(call.arguments()).enumerate() {
                let place = self.indirect_place(position);
                self.connect(value, place, position == 0);
            }
            return self.indirect_calls.push(call);
        };
        if self.generic.target.prints_with(callee) {
            let values = call.arguments().nth(1).and_then(|values| self.id_of(values));
            self.edges.extend(values.map(|values| (End::Memory(values), End::Bits(PRINTED))));
            self.printed.extend(values);
            return self.gates.push(callee.value());
        } else if self.generic.target.is_of_cuda_runtime(callee)
            || (callee.is_declaration() && treats_operands_as_data(callee, self.is_opencl))
        {
            return self.read_builtin(call);
        }
        let may_be_replaced = callee.is_interposable() && (self.around.behind_export)(*callee) != Neighbour::Nobody;
        if callee.is_declaration() || may_be_replaced {
            let is_of_target = self.generic.target.provides(callee);
            let neighbour = if is_of_target { Neighbour::NotLowered } else { self.around.behind_imports };
            self.shares_variables |= neighbour == Neighbour::NotLowered && !is_of_target;
            self.cross(call, callee.value(), neighbour);
        }
        if !callee.is_declaration() {
            for (argument, parameter) in call.arguments().zip(callee.arguments()) {
                let parameter = self.id_of(parameter).expect("a parameter has an id");
                self.send(argument, End::Bits(parameter));
            }
            let result = self.result_of(callee);
            self.fill(call.value(), End::Bits(result));
        }
    }

    /// Any operand, and anything in the memory that one leads to, may end up in that memory or in the result.
    fn read_builtin(&mut self, call: Call<'c>) {
        let (name, addresses) = (call.intrinsic_name(), address_operands(*call));
        if name.starts_with("llvm.memcpy") || name.starts_with("llvm.memmove") {
            return self.copy(call.operand(1), call.operand(0));
        }
        let (data, own) = (self.regions.add(), self.id_of(call.value()).expect("an instruction has an id"));
        for (index, argument) in (0..).zip(call.arguments()) {
            let is_address = argument.ty().space().is_some() || addresses.iter().any(|&(at, _)| at == index);
            let Some(id) = self.id_of(argument) else { continue };
            if is_address {
                let contents = self.regions.contents_of(id);
                self.regions.join(data, contents);
                self.edges.extend([(End::Memory(id), End::Bits(data)), (End::Bits(data), End::Memory(id))]);
                call.ty().scalar_space().into_iter().for_each(|_| self.regions.join(own, id));
            } else {
                self.send(argument, End::Bits(data));
                self.send(argument, End::Bits(own));
            }
        }
        if call.ty().space().is_none() {
            self.fill(call.value(), End::Bits(data));
        }
    }

    /// A generic pointer that a call passes as such has been refused, or has lost its tag.
    fn cross(&mut self, call: Call<'c>, gate: Value<'c>, neighbour: Neighbour) {
        let side = if neighbour == Neighbour::Lowered { LOWERED } else { NOT_LOWERED };
        for argument in call.arguments() {
            match self.id_of(argument).filter(|_| argument.ty().space().is_some() && side == NOT_LOWERED) {
                Some(id) => self.regions.join(id, side),
                None => self.send(argument, End::Memory(side)),
            }
        }
        self.fill(call.value(), End::Memory(side));
        self.gates.extend((side == NOT_LOWERED).then_some(gate));
    }

    /// Lets `function` be called from where `end_at` says, for its result and then for each parameter.
    fn open(&mut self, function: Function<'c>, end_at: impl Fn(&mut Self, usize) -> End) {
        for parameter in function.arguments() {
            let end = end_at(self, 1 + parameter.argument_index());
            self.fill(parameter, end);
        }
        let exits = function.blocks().map(|block| block.terminator()).filter(|last| last.opcode() == Opcode::Ret);
        let end = end_at(self, 0);
        exits.flat_map(|exit| exit.operands()).for_each(|returned| self.send(returned, end));
    }

    fn read_symbols(&mut self) {
        let (module, kernels) = (self.module, kernels(self.module));
        for symbol in module.definitions().map(|function| *function).chain(module.aliases()) {
            let aliasee = symbol.as_function().is_none().then(|| underlying_object(symbol.operand(0)));
            let Some(function) = aliasee.unwrap_or(symbol.value()).as_function() else { continue };
            match (self.around.behind_export)(symbol) {
                _ if is_host_entry(function, &kernels) => self.open(function, |_, _| End::Memory(HOST)),
                _ if symbol.is_local() => {}
                Neighbour::Nobody => {}
                Neighbour::Lowered => self.open(function, |_, _| End::Memory(LOWERED)),
                Neighbour::NotLowered => {
                    self.open(function, |_, _| End::Memory(NOT_LOWERED));
                    self.shares_variables = true;
                    self.gates.push(symbol.value());
                }
            }
        }
        let reader = match self.around.behind_imports {
            Neighbour::Lowered => LOWERED,
            _ if self.shares_variables => NOT_LOWERED,
            _ => HOST,
        };
        for symbol in module.variables().chain(module.aliases()).filter(|symbol| !symbol.is_reserved()) {
            let id = self.id_of(symbol.value()).expect("a symbol has an id");
            let held = if symbol.kind() == ValueKind::Variable { End::Memory(id) } else { End::Bits(id) };
            symbol.operand_slots().into_iter().for_each(|slot| self.send(slot.get(), held));
            let is_plain_data =
                symbol.is_read_only() && symbol.initializer().is_some_and(|data| data.kind() == ValueKind::Data);
            if !(symbol.is_local() || symbol.value_type().is_function() || is_plain_data) {
                self.regions.join(id, reader);
            }
        }
    }

    /// Gives a function or a call that would disagree with the other side on its signature.
    fn read_indirect_calls(&mut self) -> Option<Value<'c>> {
        let (taken, mut neighbours) = (std::mem::take(&mut self.taken_functions), Vec::new());
        let (declared, defined): (Vec<Function>, _) = taken.iter().partition(|function| function.is_declaration());
        defined.into_iter().for_each(|function| self.open(function, Self::indirect_place));
        let calls_imports =
            taken.is_empty() || declared.iter().any(|&function| !treats_operands_as_data(function, self.is_opencl));
        if calls_imports && !self.indirect_calls.is_empty() {
            neighbours.push(if self.around.behind_imports == Neighbour::Lowered { LOWERED } else { NOT_LOWERED });
            self.gates.push(self.indirect_calls[0].value());
        }
        neighbours.extend(
            [LOWERED, NOT_LOWERED].into_iter().filter(|&side| self.regions.root(side) == self.regions.root(CODE)),
        );
        if self.regions.root(HOST) == self.regions.root(CODE) && self.around.behind_buffers != Neighbour::Nobody {
            neighbours.push(if self.around.behind_buffers == Neighbour::Lowered { LOWERED } else { NOT_LOWERED });
            let calls = self.indirect_calls.iter().map(|call| call.value());
            self.gates.extend(calls.chain(taken.iter().map(|function| function.value())).next());
        }
        for (&side, &place) in
            neighbours.iter().flat_map(|side| self.indirect_places.iter().map(move |place| (side, place)))
        {
            self.regions.join(place, side);
            self.edges.extend([(End::Bits(place), End::Memory(side)), (End::Memory(side), End::Bits(place))]);
        }
        let functions = taken.iter().map(|function| (function.value(), function.value_type()));
        let mut signatures = functions.chain(self.indirect_calls.iter().map(|call| (call.value(), call.signature())));
        let changing =
            signatures.find(|(_, signature)| signature.subtypes().iter().any(|&ty| self.leaves.count(ty) > 0));
        changing.map(|(value, _)| value).filter(|_| neighbours.contains(&NOT_LOWERED))
    }

    /// Gives the pointer, and whether it leaves.
    fn search(&mut self) -> Option<(Value<'c>, bool)> {
        let mut resolve = |end| match end {
            End::Bits(_) => end,
            End::Memory(id) => End::Memory(self.regions.root(id)),
            End::Plain(id) => End::Plain(self.regions.root(id)),
        };
        let mut edges: Vec<(End, End)> = self.edges.iter().map(|&(from, to)| (resolve(from), resolve(to))).collect();
        let (other_side, lowered) = (resolve(End::Memory(NOT_LOWERED)), resolve(End::Memory(LOWERED)));
        // What a generic pointer can be is known better than these edges tell.
        let pointers = self.holders.iter().filter(|(_, value)| value.ty().scalar_space().is_some());
        let stops: FxHashSet<End> = pointers.map(|&(id, _)| End::Bits(id)).collect();
        // Other code, and any access that is neither of a pointer nor of a plain number, reaches both parts of a memory.
        let plain = |end| if let End::Memory(id) = end { End::Plain(id) } else { end };
        let untyped = edges.iter().filter(|(from, to)| !stops.contains(from) && !stops.contains(to));
        let twins = untyped.flat_map(|&(from, to)| [(plain(from), to), (from, plain(to)), (plain(from), plain(to))]);
        let mut twins: Vec<(End, End)> = twins.collect();
        twins.extend([other_side, lowered].into_iter().flat_map(|side| [(side, plain(side)), (plain(side), side)]));
        edges.extend(twins);

        let arriving = reached(&mut edges, other_side, &stops);
        edges.iter_mut().for_each(|edge| *edge = (edge.1, edge.0));
        let leaving = reached(&mut edges, other_side, &stops);
        // Printing follows a pointer among the values, and takes all else as data.
        let mut printed = reached(&mut edges, End::Bits(PRINTED), &stops);
        let contents: Vec<Id> = self.printed.iter().map(|&values| self.regions.contents_of(values)).collect();
        let contents: FxHashSet<Id> = contents.into_iter().map(|id| self.regions.root(id)).collect();
        printed.retain(|&end| matches!(end, End::Bits(id) if contents.contains(&self.regions.root(id))));
        let leaves = |&&(id, value): &&(Id, Value<'c>)| {
            (leaving.contains(&End::Bits(id)) || printed.contains(&End::Bits(id)))
                && (self.around.may_have_tag)(value.function(), value)
        };
        let arrives = |&&(id, _): &&(Id, Value<'c>)| arriving.contains(&End::Bits(id));
        let found = self.holders.iter().find(leaves).map(|&(_, value)| (value, true));
        let found = found.or_else(|| self.holders.iter().find(arrives).map(|&(_, value)| (value, false)));
        found.or_else(|| self.gates.first().filter(|_| leaving.contains(&lowered)).map(|&gate| (gate, true)))
    }
}

fn keeps_only_low_bits(and: Instruction) -> bool {
    and.operand(0).operation() == Some(Opcode::PtrToInt)
        && and.operand(1).as_integer().is_some_and(|mask| mask < LOW_BITS)
}

/// Between two memories, the tags would be a part of it.
fn is_distance_in_object(value: Value) -> bool {
    is_difference(value)
        && underlying_object(value.operand(0).operand(0)) == underlying_object(value.operand(1).operand(0))
}

/// What `edges` lead to from `start`, without going on from any of the `stops`.
fn reached(edges: &mut [(End, End)], start: End, stops: &FxHashSet<End>) -> FxHashSet<End> {
    edges.sort_unstable();
    let (mut found, mut pending) = (FxHashSet::from_iter([start]), vec![start]);
    while let Some(end) = pending.pop() {
        let from_here =
            edges[edges.partition_point(|&(from, _)| from < end)..].iter().take_while(|&&(from, _)| from == end);
        pending.extend(from_here.map(|&(_, to)| to).filter(|&to| found.insert(to) && !stops.contains(&to)));
    }
    found
}
