//! Finds the reasons why variables cannot be packed.

use super::PackOptions;
use super::calls::CallGraph;
use super::uses::{MOST_NARROW_BYTES, Uses, Variable, WIDE_BYTES};
use crate::Error;
use crate::analysis::{Flow, flow_of};
use crate::analysis::{TakenAddresses, USED_LISTS, describe, direct_calls, needs_constants, underlying_object};
use crate::graph::{Reach, post_order};
use crate::llvm::Use;
use crate::llvm::{Function, Global, Module, NamedMetadata, Place, Type, Value, ValueKind};
use crate::rewrite::copying_obstacle;
use crate::targets::{Role, Target, kernels, subject_of};
use rustc_hash::FxHashSet;

const LEAVE_IT_OUT: &str = "Leave it out, with the option `name`";
const WHOLE_PROGRAM: &str = "Make it internal, or give the option `whole-program`";

fn refusal<'c>(module: &Module<'c>, value: Value<'c>, reason: &str, way_out: &str) -> Error {
    Error::refused(format!("cannot pack the variables: {} {reason}. {way_out}", describe(module, value)))
}

/// The variables that only the compiler reads: its own, and the strings of `printf` and its kin.
pub fn read_by_compiler<'c>(target: Target<'_, 'c>) -> FxHashSet<Value<'c>> {
    let module = target.module();
    let printf =
        module.global_named(b"printf").and_then(|symbol| symbol.as_function()).filter(|_| target.dialect().is_opencl);
    let arguments =
        target.functions_read_by_back_end().chain(printf).flat_map(direct_calls).flat_map(|call| call.arguments());
    let choices = |pointer: Value<'c>| {
        let operands = if let Flow::Merge(operands) = flow_of(pointer) { operands } else { 0..0 };
        operands.map(move |index| underlying_object(pointer.operand(index)))
    };
    let mut objects = post_order(arguments.map(underlying_object), choices);
    objects.retain(|object| object.as_global().is_some_and(Global::is_read_only));
    let is_own = |variable: &Global| {
        variable.is_reserved() || variable.section() == b"llvm.metadata" || variable.name_starts_with(b"__hip_cuid_")
    };
    module.variables().filter(is_own).map(|variable| variable.value()).chain(objects).collect()
}

/// Checks what concerns the variables alone, and measures them.
pub fn measure<'c>(
    target: Target<'_, 'c>,
    space: u32,
    chosen: &[Global<'c>],
    options: &PackOptions,
) -> Result<Vec<Variable<'c>>, Error> {
    let (module, role) = (target.module(), target.language_role(space));
    let (named_in_metadata, mut total) = (named_in_metadata(module), 0u64);
    // A kernel's table holds signed offsets of 32 bits.
    let most_bytes =
        1u64 << (module.pointer_layout(space).index_bits.min(if role == Some(Role::Local) { 32 } else { 62 }) - 1);
    let mut types = Reach::default();
    let mut has_target_type = |ty: Type<'c>| {
        types.from(ty, |ty, parts| {
            parts.extend(ty.parts());
            !ty.extension_name().is_empty()
        })
    };
    let mut measure_one = |&global: &Global<'c>| {
        let refuse = |reason: &str, way_out| Err(refusal(module, global.value(), reason, way_out));
        let Some(size) = module.size_of(global.value_type()).filter(|_| !has_target_type(global.value_type())) else {
            return refuse("is no plain memory of a fixed size", LEAVE_IT_OUT);
        };
        let is_written_wide = size > MOST_NARROW_BYTES && role != Some(Role::Local);
        let variable =
            Variable { global, size, alignment: global.alignment().max(if is_written_wide { WIDE_BYTES } else { 1 }) };
        total = total.saturating_add(size).saturating_add(variable.alignment);
        let starts_undefined = global.initializer().is_none_or(|content| match content.kind() {
            ValueKind::Undef | ValueKind::Poison => true,
            _ => content == content.ty().null() && target.ignores_zeros_in_local_memory(),
        });
        match role {
            _ if named_in_metadata.contains(&global.value()) => {
                refuse("has a meaning that metadata gives it", LEAVE_IT_OUT)
            }
            Some(Role::Local) if variable.has_unknown_size() => Ok(variable),
            Some(Role::Constant) if target.runs_under_cuda() && options.hook.is_none() => refuse(
                "is in constant memory, which a CUDA host cannot pass",
                "Take it to global memory first, with `retarget<triple=nvptx64-nvidia-cuda;4=1>`",
            ),
            _ if global.is_declaration() => {
                refuse("is defined in another module", "Link that in first, or leave it out with the option `name`")
            }
            _ if global.is_thread_local() || (role == Some(Role::Private) && space != 0) => {
                refuse("exists once for each thread", LEAVE_IT_OUT)
            }
            _ if !(global.is_local() || options.whole_program) => {
                refuse("may be named by another module", WHOLE_PROGRAM)
            }
            _ if !global.section().is_empty() && !options.whole_program => {
                refuse("may be found by its section", "Give the option `whole-program`")
            }
            Some(Role::Local) if !starts_undefined => {
                refuse("has an initializer, and no block in local memory has one", "Store its value in the kernel")
            }
            _ if total >= most_bytes => refuse(&format!("takes the variables past {most_bytes} bytes"), LEAVE_IT_OUT),
            _ => Ok(variable),
        }
    };
    chosen.iter().map(&mut measure_one).collect()
}

/// Textures, managed memory, fixed addresses, and what keeps a section alive.
fn named_in_metadata<'c>(module: &Module<'c>) -> FxHashSet<Value<'c>> {
    let [associated, absolute] = ["associated", "absolute_symbol"].map(|name| module.context().metadata_kind(name));
    let mut nodes = module.metadata_named("nvvm.annotations").map_or(Vec::new(), NamedMetadata::nodes);
    let mut named = FxHashSet::default();
    for global in module.globals() {
        for attachment in global.attachments() {
            nodes.extend((attachment.kind == associated).then_some(attachment.node));
            named.extend((attachment.kind == absolute).then_some(global.value()));
        }
    }
    named.extend(nodes.into_iter().filter_map(|node| node.operands().next()?.wrapped_value()).map(underlying_object));
    named
}

/// Every address must be one that an instruction can compute.
pub fn check_uses<'c>(module: &Module<'c>, uses: &Uses<'c>, options: &PackOptions) -> Result<(), Error> {
    let variable_in = |constant| uses.parts_of([constant])[0];
    for global in module.globals().filter(|global| uses.position_of(global.value()).is_none()) {
        let Some(held) = global.operand_slots().into_iter().map(|slot| slot.get()).find(|&held| uses.affects(held))
        else {
            continue;
        };
        match USED_LISTS.map(|list| global.has_name(list)) {
            [true, _] if !options.whole_program => {
                return Err(refusal(
                    module,
                    variable_in(held),
                    "is listed in `llvm.used`",
                    "Give the option `whole-program`",
                ));
            }
            [false, false] => {
                let reason = format!("has its address in {}, which stays", describe(module, global.value()));
                return Err(refusal(
                    module,
                    variable_in(held),
                    &reason,
                    "Pack that too, or leave this out with the option `name`",
                ));
            }
            _ => {}
        }
    }
    if let Some(&signed) = uses.constants.iter().find(|constant| {
        constant.is_used()
            && !matches!(constant.kind(), ValueKind::Variable | ValueKind::Expression | ValueKind::Aggregate)
    }) {
        return Err(refusal(
            module,
            variable_in(signed),
            "is part of a constant that no instruction can compute",
            LEAVE_IT_OUT,
        ));
    }
    let slots = module.definitions().filter_map(|function| uses.users.get(&function)).flat_map(|user| &user.slots);
    match slots.into_iter().find(|&&slot| takes_only_constants(slot)) {
        Some(slot) => {
            let reason = format!("is used by {}, which needs a constant", describe(module, slot.user()));
            Err(refusal(module, variable_in(slot.get()), &reason, LEAVE_IT_OUT))
        }
        None => Ok(()),
    }
}

fn takes_only_constants(slot: Use) -> bool {
    let Some(call) = slot.user().as_call().filter(|call| call.callee_slot().get().kind() == ValueKind::InlineAsm)
    else {
        return slot.user().as_instruction().is_some_and(needs_constants);
    };
    // Clobbers, labels and direct outputs have no argument.
    let has_argument = |code: &&[u8]| code.contains(&b'*') || !matches!(code.first(), Some(b'~' | b'!' | b'='));
    let codes = call.callee_slot().get().constraints().split(|&letter| letter == b',').filter(has_argument);
    let code = call.slots().zip(codes).find(|&(argument, _)| argument == slot);
    code.is_some_and(|(_, code)| !code.contains(&b'{') && code.iter().any(|letter| b"insSX".contains(letter)))
}

/// Each function that leads to a variable must be able to get the base.
pub fn check_functions<'c>(
    module: &Module<'c>,
    graph: &CallGraph<'c>,
    base: Type<'c>,
    options: &PackOptions,
) -> Result<(), Error> {
    let needing = graph.needing_any();
    let functions = || needing.iter().filter_map(|&node| Some((*graph.functions.get(node)?, graph.is_kernel[node])));
    if let Some((naked, _)) = functions().find(|(function, _)| function.attributes().has(Place::FUNCTION, "naked")) {
        return Err(refusal(
            module,
            naked.value(),
            "is naked, and so cannot compute an address",
            "Leave its variables out, with the option `name`",
        ));
    }
    let lists = [b"llvm.global_ctors", b"llvm.global_dtors"].map(|name| module.global_named(name)?.initializer());
    let structors: FxHashSet<Value> = post_order(lists.into_iter().flatten(), Value::parts).into_iter().collect();
    if let Some((early, _)) = functions().find(|(function, _)| structors.contains(&function.value())) {
        let reason = "is a constructor or a destructor, and so runs when the host has provided no block";
        return Err(refusal(
            module,
            early.value(),
            reason,
            "Launch it yourself, or leave its variables out with the option `name`",
        ));
    }
    if let Some(name) = &options.hook {
        let Some(hook) = module.global_named(name.as_bytes()) else { return Ok(()) };
        let gives_base = |signature: Type| {
            matches!(signature.subtypes(), [result] if result.space() == base.space()) && !signature.is_variadic()
        };
        return match hook.as_function().filter(|hook| gives_base(hook.value_type())) {
            None => Err(refusal(
                module,
                hook.value(),
                "is no function that takes nothing and gives a pointer in that space",
                "Name another hook",
            )),
            Some(hook) if functions().any(|(function, _)| function == hook) => Err(refusal(
                module,
                hook.value(),
                "is the hook, and itself leads to a packed variable",
                "Leave that out, with the option `name`",
            )),
            Some(_) => Ok(()),
        };
    }
    let mut signatures = Signatures::new(module, options.whole_program);
    functions().try_for_each(|(function, is_kernel)| {
        let refuse = |reason: &str, way_out: &str| {
            Err(refusal(module, function.value(), &format!("needs the base, and {reason}"), way_out))
        };
        match signatures.obstacle(function) {
            Some(reason) => refuse(reason, "With the option `hook`, no signature changes"),
            None if !(is_kernel || function.is_local() || options.whole_program) => refuse(
                "may be called from another module",
                "Make it internal, or give the option `whole-program` or `hook`",
            ),
            None => Ok(()),
        }
    })
}

/// Tells what keeps a function from getting other parameters.
pub struct Signatures<'c> {
    taken: TakenAddresses<'c>,
    kernels: FxHashSet<Function<'c>>,
    described_for_metal: FxHashSet<Function<'c>>,
}

impl<'c> Signatures<'c> {
    pub fn new(module: &Module<'c>, is_whole_program: bool) -> Self {
        let nodes = module.metadata_named("air.kernel").map_or(Vec::new(), NamedMetadata::nodes);
        let described_for_metal =
            nodes.into_iter().filter(|node| node.operands().count() > 2).filter_map(subject_of).collect();
        Self {
            taken: if is_whole_program { TakenAddresses::default() } else { TakenAddresses::with_used_lists() },
            kernels: kernels(module),
            described_for_metal,
        }
    }

    pub fn obstacle(&mut self, function: Function<'c>) -> Option<&'static str> {
        let mut calls =
            function.instructions().filter_map(|instruction| instruction.as_call()).chain(direct_calls(function));
        if self.taken.include(function) {
            Some("may be called through a pointer")
        } else if self.described_for_metal.contains(&function) {
            Some("`!air.kernel` already describes its parameters")
        } else if calls.any(|call| call.is_musttail()) {
            Some("a `musttail` call fixes its signature")
        } else if (0..function.arguments().count()).any(|index| function.attributes().parameter_has(index, "inalloca"))
        {
            Some("its `inalloca` parameter must stay the last")
        } else {
            copying_obstacle(function).filter(|_| self.kernels.contains(&function))
        }
    }
}
