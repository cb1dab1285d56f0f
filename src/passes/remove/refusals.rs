//! Finds the reasons why a map must not be applied. Each of them rests on the globals, unless a pointer changes width.

use crate::Error;
use crate::analysis::behind_casts;
use crate::graph::post_order;
use crate::llvm::{Function, Intrinsic, Module, Opcode, Type, Value, ValueKind, version};
use crate::passes::describe;
use crate::retype::{ConstantMap, Mentions, SpaceMap, TypeMap};
use crate::target::{Role, Target, parameters_off_the_stack};
use rustc_hash::FxHashMap;

/// LLVM recurses when it spells a type in the name of an intrinsic.
const DEEPEST_INTRINSIC_TYPE: usize = 1000;

/// The well-declared intrinsics whose signature changes.
pub type Intrinsics<'c> = Vec<(Function<'c>, Intrinsic)>;

pub struct Checks<'a, 'm, 'c> {
    pub module: &'a Module<'c>,
    pub target: Target<'a, 'c>,
    pub spaces: &'a SpaceMap,
    pub types: &'a mut TypeMap<'m, 'c>,
    /// The moves of the spaces that may be in use.
    pub moves: &'a [(u32, u32)],
    pub force: bool,
}

impl<'c> Checks<'_, '_, 'c> {
    /// `constants` are all those of the module, which matter only if a pointer changes width.
    pub fn run(&mut self, constants: &[Value<'c>]) -> Result<Intrinsics<'c>, Error> {
        let (mut intrinsics, mut collected, mut byrefs) = (Vec::new(), Vec::new(), Vec::new());
        for function in self.module.functions().filter(|function| !function.is_ordinary()) {
            let signature = function.value_type();
            let changes =
                |intrinsic: &Intrinsic| self.types.get(signature) != signature && intrinsic.accepts(signature);
            intrinsics.extend(function.intrinsic().filter(changes).map(|intrinsic| (function, intrinsic)));
            collected.extend(function.collector().map(|name| (function, name)));
            byrefs.extend(parameters_off_the_stack(function));
        }
        // What `force` cannot waive comes first, so that no message suggests it in vain.
        self.intrinsic_nesting(&intrinsics)?;
        self.intrinsic_signatures(&intrinsics)?;
        self.resolvers()?;
        self.folded_constants(!collected.is_empty())?;
        self.stack_spaces(&byrefs)?;
        self.collectors(&collected)?;
        self.widths(constants)?;
        if !self.force {
            self.pointer_layouts()?;
            self.meanings()?;
        }
        Ok(intrinsics)
    }

    /// A refusal that `force` waives.
    fn unsafe_move(&self, from: u32, reason: &str) -> Error {
        let (to, user) = (self.spaces.get(from), self.user_of(from));
        Error::refused(format!(
            "cannot map address space {from} to {to}: {reason}. It is used by {user}. \
             Leave space {from} as it is, or accept the change with the option `force`"
        ))
    }

    /// A refusal because the result would not verify.
    pub(super) fn invalid_move(&self, from: u32, value: Value<'c>, reason: &str) -> Error {
        let (to, value) = (self.spaces.get(from), describe(self.module, value));
        Error::refused(format!(
            "cannot map address space {from} to {to}: {value} {reason}. Leave space {from} as it is, or lower that first"
        ))
    }

    fn user_of(&self, space: u32) -> String {
        let mut mentions = Mentions::new(|seen| seen == space);
        let user = self.module.globals().find_map(|global| {
            let local = global.as_function().and_then(|function| mentions.first_in_function(function));
            local.or_else(|| mentions.in_global(global).then(|| global.value()))
        });
        user.map_or("metadata".into(), |user| describe(self.module, user))
    }

    fn pointer_layouts(&self) -> Result<(), Error> {
        for &(from, _) in self.moves {
            let Some((old, new)) = self.relaid(from) else { continue };
            let properties = [
                ("size", old.bits, new.bits),
                ("index width", old.index_bits, new.index_bits),
                ("alignment", old.align_bytes * 8, new.align_bytes * 8),
            ];
            if let Some((property, old, new)) = properties.into_iter().find(|(_, old, new)| old != new) {
                return Err(self
                    .unsafe_move(from, &format!("the {property} of its pointers would go from {old} to {new} bits")));
            }
        }
        Ok(())
    }

    /// The spaces that are more than a name for memory.
    fn meanings(&self) -> Result<(), Error> {
        for &(from, to) in self.moves {
            let (old, new) = (self.target.peculiarity(from), self.target.peculiarity(to));
            let reason = match (old, new, self.target.role(from)) {
                (_, Some(meaning), _) if old != new => format!("space {to} {meaning}"),
                // One that the module defines works in memory too.
                (Some(meaning), _, Role::Variables) => {
                    let mut inside = self.module.variables().filter(|variable| variable.ty().space() == Some(from));
                    let Some(import) = inside.find(|variable| variable.is_declaration()) else { continue };
                    format!("space {from} {meaning}, and {} is imported", describe(self.module, import.value()))
                }
                (Some(meaning), _, role) if old != new || role == Role::Segment => format!("space {from} {meaning}"),
                _ => continue,
            };
            return Err(self.unsafe_move(from, &reason));
        }
        Ok(())
    }

    fn collectors(&self, collected: &[(Function<'c>, String)]) -> Result<(), Error> {
        let mut noticed_by = FxHashMap::<&str, Vec<(u32, u32)>>::default();
        for (function, name) in collected {
            let manages = |space| function.collector_manages(function.ty().in_space(space));
            let is_noticed = |&(from, to): &(u32, u32)| manages(from) != manages(to);
            let noticed =
                noticed_by.entry(name).or_insert_with(|| self.moves.iter().copied().filter(is_noticed).collect());
            for &(from, to) in &*noticed {
                if let Some(relocation) = relocation_in(*function, from) {
                    let reason = format!("relocates it for the collector \"{name}\"");
                    return Err(self.invalid_move(from, relocation, &reason));
                }
                if !self.force {
                    let (managed, holder) =
                        (if manages(from) { from } else { to }, describe(self.module, function.value()));
                    return Err(self
                        .unsafe_move(from, &format!("the collector \"{name}\" of {holder} manages space {managed}")));
                }
            }
        }
        Ok(())
    }

    fn intrinsic_nesting(&self, intrinsics: &Intrinsics<'c>) -> Result<(), Error> {
        let spelled_parts = |ty: Type<'c>| if ty.is_identified_struct() { &[] } else { ty.subtypes() }.iter().copied();
        let is_flat = |function: Function<'c>| spelled_parts(function.value_type()).all(|ty| ty.subtypes().is_empty());
        let nested = || intrinsics.iter().filter(|(function, _)| !is_flat(*function));
        let mut depths = FxHashMap::<Type, usize>::default();
        for ty in post_order(nested().map(|(function, _)| function.value_type()), spelled_parts) {
            depths.insert(ty, spelled_parts(ty).map(|part| depths[&part] + 1).max().unwrap_or(0));
        }
        match nested().find(|(function, _)| depths[&function.value_type()] > DEEPEST_INTRINSIC_TYPE) {
            None => Ok(()),
            Some((_, intrinsic)) => Err(Error::refused(format!(
                "cannot rename an overload of {}: its types are nested more than {DEEPEST_INTRINSIC_TYPE} deep. \
                 Give one of them a name",
                intrinsic.base_name()
            ))),
        }
    }

    fn intrinsic_signatures(&mut self, intrinsics: &Intrinsics<'c>) -> Result<(), Error> {
        for &(function, intrinsic) in intrinsics {
            let old = function.value_type();
            if !is_valid_overload(intrinsic, self.types.get(old)) {
                let mut mentions = Mentions::new(|_| true);
                mentions.in_type(old);
                let moved: Vec<u32> =
                    mentions.spaces().iter().copied().filter(|&space| self.spaces.moves(space)).collect();
                let fixed =
                    moved.iter().find(|&&space| !is_valid_overload(intrinsic, self.with_only_moved(old, space)));
                let reason = "is an intrinsic whose signature fixes it";
                return Err(self.invalid_move(*fixed.unwrap_or(&moved[0]), function.value(), reason));
            }
        }
        Ok(())
    }

    /// A signature in which just the pointers in `space` have moved.
    fn with_only_moved(&mut self, signature: Type<'c>, space: u32) -> Type<'c> {
        let map = |&ty: &Type<'c>| if ty.scalar_space() == Some(space) { self.types.get(ty) } else { ty };
        signature.with_subtypes(&signature.subtypes().iter().map(map).collect::<Vec<_>>())
    }

    fn resolvers(&self) -> Result<(), Error> {
        let is_fixed = |resolver: &Value| version::KEEPS_RESOLVERS_IN_ZERO || !resolver.ty().subtypes().is_empty();
        match self.module.resolvers().map(Function::value).find(is_fixed).filter(|_| self.spaces.moves(0)) {
            Some(resolver) => Err(self.invalid_move(0, resolver, "resolves an ifunc, which this LLVM keeps there")),
            None => Ok(()),
        }
    }

    /// The places where a cast of null is allowed, and null itself is not.
    fn folded_constants(&mut self, has_collector: bool) -> Result<(), Error> {
        for alias in self.module.aliases() {
            if let Some(space) = self.folds_away(alias.operand(0)) {
                return Err(self.invalid_move(space, alias.value(), "is an alias of a cast that would fold to null"));
            }
        }
        let root_markers = has_collector.then(|| self.module.global_named(b"llvm.gcroot")).flatten();
        for marker in root_markers.into_iter().flat_map(|declaration| declaration.uses()).map(|slot| slot.user()) {
            let slot_type = behind_casts(marker.operand(0)).stored_type();
            if slot_type.and_then(Type::space).is_none()
                && let Some(space) = self.folds_away(marker.operand(1))
            {
                return Err(self.invalid_move(space, marker, "takes a cast that would fold to null"));
            }
        }
        Ok(())
    }

    /// A moving space in an expression that would become a plain constant. One that is built on a global never does.
    fn folds_away(&mut self, constant: Value<'c>) -> Option<u32> {
        if constant.kind() != ValueKind::Expression {
            return None;
        }
        let parts = post_order([constant], Value::parts);
        let is_symbol = |part: &Value| part.is_global() || part.kind() == ValueKind::BlockAddress;
        if parts.iter().any(is_symbol)
            || ConstantMap::default().get(constant, self.types).kind() == ValueKind::Expression
        {
            return None;
        }
        parts.iter().filter_map(|part| part.ty().scalar_space()).find(|&space| self.spaces.moves(space))
    }

    fn stack_spaces(&self, byrefs: &[Value<'c>]) -> Result<(), Error> {
        let required = self.target.required_alloca_space();
        if let Some(&(from, _)) = self.moves.iter().find(|&&(from, _)| Some(from) == required) {
            let mut instructions = self.module.functions().flat_map(Function::instructions);
            if let Some(alloca) = instructions.find(|instruction| instruction.opcode() == Opcode::Alloca) {
                return Err(self.invalid_move(from, alloca.value(), "is an alloca, which AMDGPU keeps there"));
            }
        }
        for &argument in byrefs {
            let stack = self.target.stack_space();
            if let Some(space) = argument.ty().space().filter(|&own| self.spaces.get(own) == self.spaces.get(stack)) {
                let moved = if self.spaces.moves(space) { space } else { stack };
                let reason = "is a kernel's `byref`, which must stay apart from the stack";
                return Err(self.invalid_move(moved, argument, reason));
            }
        }
        Ok(())
    }
}

fn is_valid_overload(intrinsic: Intrinsic, signature: Type) -> bool {
    let first_space = signature.subtypes().get(1).and_then(|first| first.space());
    intrinsic.accepts(signature) && Target::allows_overload(intrinsic.base_name(), first_space)
}

/// A call of `gc.relocate` that gives a pointer in `space`.
fn relocation_in(function: Function, space: u32) -> Option<Value> {
    let mut calls = function.instructions().filter(|call| call.ty().scalar_space() == Some(space));
    calls.find(|call| call.intrinsic_name() == "llvm.experimental.gc.relocate").map(|call| call.value())
}
