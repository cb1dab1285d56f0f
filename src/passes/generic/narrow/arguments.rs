//! Gives a kernel's argument an arm of its own, where it meets a value on the stack and the device has no generic pointers.
//!
//! ```text
//! %p = select %c, cast %argument, %own         %p          = select %c, poison, %own
//! %x = load %p                                 %p.argument = select %c, %argument, poison
//!                                              %x is loaded from %p.argument if %c holds, and else from %p
//! ```
//!
//! That is lowering's logical form, for the one case that narrowing must not leave: before its parameter moved, such a
//! kernel had no generic pointer.

use crate::analysis::{Flow, address_operands, flow_of, underlying_object};
use crate::graph::post_order;
use crate::llvm::{Builder, EdgeSplitter, Function, Instruction, Opcode, Use, Value, ValueKind};
use crate::rewrite::{copy_for_arm, gather_allocas, redeclare};
use crate::targets::{Generic, kernels};
use rustc_hash::FxHashMap;

/// Whether this is the place for it.
pub fn is_needed(generic: Generic) -> bool {
    generic.holds_stack() && !generic.target.has_real_generic(generic.space) && !generic.gets_tags
}

/// Says whether anything changed.
pub fn split(generic: Generic) -> bool {
    let (module, kernels) = (generic.target.module(), kernels(generic.target.module()));
    let kernels: Vec<Function> = module.definitions().filter(|function| kernels.contains(function)).collect();
    kernels.into_iter().filter_map(|kernel| Meeting::find(generic, kernel)).map(|meeting| meeting.split()).count() > 0
}

/// The pointers of one kernel that may be either.
struct Meeting<'c> {
    kernel: Function<'c>,
    space: u32,
    /// The casts of arguments that reach a phi or a select.
    casts: Vec<Instruction<'c>>,
    /// Those merges and what is derived from them, each after its base unless it is a phi.
    mixed: Vec<Instruction<'c>>,
}

fn is_merge(value: Value) -> bool {
    matches!(flow_of(value), Flow::Merge(_)) && value.ty().space().is_some()
}

fn hands_on(user: Value) -> bool {
    is_merge(user) || (flow_of(user).only_offsets() && user.ty().space().is_some())
}

/// The position of the one address through which a load or a `memcpy` reads.
fn read_address(user: Instruction) -> Option<u32> {
    let is_plain =
        user.opcode() == Opcode::Load || (user.opcode() == Opcode::Call && user.intrinsic_name() == "llvm.memcpy");
    let read = address_operands(user).into_iter().find(|(_, access)| !access.writes && !access.is_atomic);
    read.map(|(index, _)| index).filter(|_| is_plain && !user.closes_block())
}

impl<'c> Meeting<'c> {
    /// Gives `None` unless all that becomes of them is reads.
    fn find(generic: Generic<'_, 'c>, kernel: Function<'c>) -> Option<Self> {
        let is_cast = |cast: &Instruction| {
            cast.opcode() == Opcode::AddrSpaceCast
                && cast.ty().space() == Some(generic.space)
                && underlying_object(cast.operand(0)).kind() == ValueKind::Argument
                && cast.uses().any(|slot| is_merge(slot.user()))
        };
        let casts: Vec<Instruction> = kernel.instructions().filter(is_cast).collect();
        let space = casts.first()?.operand(0).ty().space().filter(|&space| generic.can_narrow_to(space))?;
        let merges = casts.iter().flat_map(|cast| cast.uses()).map(Use::user).filter(|&user| is_merge(user));
        let later = |pointer: Value<'c>| pointer.uses().map(Use::user).filter(|&user| hands_on(user));
        let reached: rustc_hash::FxHashSet<Value> = post_order(merges, later).into_iter().collect();
        let in_order = kernel.instructions().map(Instruction::value).filter(|value| reached.contains(value));
        let bases = |pointer: Value<'c>| {
            let inputs = pointer.operands().filter(|input| reached.contains(input));
            inputs.filter(move |_| pointer.operation() != Some(Opcode::Phi))
        };
        let mixed: Vec<Instruction> =
            post_order(in_order, bases).into_iter().filter_map(Value::as_instruction).collect();
        let is_read = |slot: Use<'c>| {
            slot.user()
                .as_instruction()
                .is_some_and(|user| read_address(user).is_some_and(|index| user.slot(index) == slot))
        };
        let is_closed =
            mixed.iter().flat_map(|pointer| pointer.uses()).all(|slot| hands_on(slot.user()) || is_read(slot));
        let has_one_space = casts.iter().all(|cast| cast.operand(0).ty().space() == Some(space));
        // Only dead code has an offset from itself.
        let positions: FxHashMap<Value, usize> = mixed.iter().map(|pointer| pointer.value()).zip(0..).collect();
        let is_ordered =
            mixed.iter().all(|own| bases(own.value()).all(|base| positions[&base] < positions[&own.value()]));
        (is_closed && has_one_space && is_ordered).then_some(Self { kernel, space, casts, mixed })
    }

    fn split(self) {
        let (module, flag_type) = (self.kernel.module(), self.kernel.ty().context().integer_type(1));
        let [no, yes] = [0, 1].map(|number| flag_type.integer(number));
        // For each pointer: the same in the argument's space, and whether that is the one.
        let mut twins = FxHashMap::<Value, [Value; 2]>::default();
        for cast in &self.casts {
            twins.insert(
                cast.value(),
                [Builder::before(*cast).cast(cast.operand(0), cast.ty().in_space(self.space)), yes],
            );
        }
        for &pointer in &self.mixed {
            let copy = |ty, suffix| Builder::before(pointer).retyped_copy(pointer, ty, suffix).value();
            let flag =
                if is_merge(pointer.value()) { copy(flag_type, ".is_argument") } else { twins[&pointer.operand(0)][1] };
            twins.insert(pointer.value(), [copy(pointer.ty().in_space(self.space), ".argument"), flag]);
        }
        for &pointer in &self.mixed {
            let (inputs, [twin, flag]) = (flow_of(pointer.value()), twins[&pointer.value()]);
            for index in if let Flow::Merge(inputs) = inputs { inputs } else { 0..1 } {
                let input = pointer.operand(index);
                let [of_input, is_argument] = twins.get(&input).copied().unwrap_or([twin.ty().poison(), no]);
                twin.slot(index).set(of_input);
                if is_merge(pointer.value()) {
                    flag.slot(index).set(is_argument);
                }
                if is_argument == yes {
                    pointer.slot(index).set(input.ty().poison());
                }
            }
        }

        let is_mixed = |pointer: Value<'c>| twins.get(&pointer).is_some_and(|&[_, flag]| flag != yes);
        let with_address = |user| Some((user, read_address(user).filter(|&index| is_mixed(user.operand(index)))?));
        let (reads, mut edges): (Vec<(Instruction, u32)>, _) =
            (self.kernel.instructions().filter_map(with_address).collect(), EdgeSplitter::default());
        gather_allocas(self.kernel, reads.iter().map(|&(user, _)| user));
        for &(user, index) in reads.iter().rev() {
            let [twin, flag] = twins[&user.operand(index)];
            let ends = edges.fork(user, &[flag]);
            let arms = [copy_for_arm(user, ends[0], &[(index, twin)]), copy_for_arm(user, ends[1], &[])];
            match arms[0].as_call() {
                Some(call) => redeclare(&module, call),
                None => {
                    let result = EdgeSplitter::join(&ends, &arms.map(Instruction::value));
                    result.take_name(user.value());
                    user.replace_all_uses_with(result);
                }
            }
        }
        edges.update_phis();
        Instruction::erase_all(&reads.into_iter().map(|(user, _)| user).collect::<Vec<_>>());
    }
}
