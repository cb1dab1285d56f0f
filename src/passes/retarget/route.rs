//! From which target to which, and what becomes of each address space.

use crate::Error;
use crate::analysis::describe;
use crate::analysis::first_user_of;
use crate::analysis::{Flow, flow_of, trail};
use crate::llvm::{Instruction, Module, Type, Value, ValueKind};
use crate::passes::check_space;
use crate::rewrite::{SpaceMap, Survey, TypeMap, ViaGeneric};
use crate::targets::{Dialect, Role, Target, layout_of};
use std::collections::BTreeMap;

pub struct Route<'a, 'c> {
    pub old: Target<'a, 'c>,
    pub new: Target<'a, 'c>,
    pub dialect: Dialect,
    pub spaces: SpaceMap,
    pub via_generic: Option<ViaGeneric>,
    /// The spaces that do not go by their role.
    given: BTreeMap<u32, u32>,
    /// The new target's generic space.
    pub generic: u32,
    /// If not, only the system or the layout changes, and what is the processor's own may stay.
    pub leaves_architecture: bool,
}

fn check_known(target: &Module) -> Result<(), Error> {
    let (triple, target) = (String::from_utf8_lossy(target.triple()), Target::of(target));
    match (target.space_for(Role::Generic), target.retarget_obstacle()) {
        (Some(_), None) => Ok(()),
        (_, Some(obstacle)) => {
            Err(Error::refused(format!("cannot retarget the module: the triple '{triple}' {obstacle}")))
        }
        (None, _) => Err(Error::invalid(format!(
            "the address spaces of the triple '{triple}' are not known. Those of SPIR, SPIR-V, AMDGPU, NVPTX, Metal and \
             common CPUs are; for others use remap-addrspaces"
        ))),
    }
}

/// Gives the empty module `source` the target of `module`.
pub fn describe_source(module: &Module, source: &Module) -> Result<(), Error> {
    if module.triple().is_empty() {
        return Err(Error::invalid("the module has no `target triple` to start from; give it one"));
    }
    source.take_target_of(module);
    check_known(source)?;
    if let Some(implied) = module.data_layout().is_empty().then(|| layout_of(module.triple())).flatten() {
        source.set_data_layout(&implied);
    }
    Ok(())
}

/// Gives the empty module `destination` this target.
pub fn describe_destination(triple: &str, layout: Option<&str>, destination: &Module) -> Result<(), Error> {
    let triple = triple.trim();
    if !triple.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"_.-".contains(&letter)) {
        return Err(Error::invalid(format!("{triple:?} is no triple; write one such as amdgcn-amd-amdhsa")));
    }
    destination.set_triple(triple.as_bytes());
    check_known(destination)?;
    let layout = layout.map(String::from).or_else(|| layout_of(triple.as_bytes())).ok_or_else(|| {
        Error::invalid(format!(
            "this LLVM has no back end registered for '{triple}'; give its data layout with the option `layout`"
        ))
    })?;
    destination
        .try_set_data_layout(layout.trim())
        .map_err(|problem| Error::invalid(format!("bad data layout {layout:?}: {problem}")))
}

/// A kernel's struct does not count, since that leaves constant memory.
fn has_cast_from<'c>(module: &Module<'c>, survey: &Survey<'c>, space: u32) -> bool {
    let is_struct = |value: Value| {
        value.kind() == ValueKind::Argument
            && value.function().attributes().parameter_has(value.argument_index(), "byref")
    };
    let instructions = module.instructions().map(Instruction::value);
    let casts = survey.constants.iter().copied().chain(instructions).filter(|&value| flow_of(value) == Flow::SpaceCast);
    let mut sources = casts.map(|cast| cast.operand(0)).filter(|source| source.ty().scalar_space() == Some(space));
    sources.any(|source| !trail(source, Flow::only_offsets).any(is_struct))
}

impl<'a, 'c> Route<'a, 'c> {
    pub fn find(
        module: &Module<'c>,
        old: Target<'a, 'c>,
        new: Target<'a, 'c>,
        given: &BTreeMap<u32, u32>,
        survey: &Survey<'c>,
    ) -> Result<Self, Error> {
        given.iter().flat_map(|(&from, &to)| [from, to]).try_for_each(check_space)?;
        let (dialect, generic) =
            (Target::of(module).dialect(), new.space_for(Role::Generic).expect("the target is known"));
        let leaves_architecture = old.architecture() != new.architecture();
        let mut route = Self {
            old,
            new,
            dialect,
            spaces: SpaceMap::default(),
            via_generic: None,
            given: given.clone(),
            generic,
            leaves_architecture,
        };
        if old.is_big_endian() != new.is_big_endian() {
            return Err(Error::refused(
                "cannot retarget the module: the two targets order bytes differently. Compile the source for the new one",
            ));
        }
        if dialect.is_opencl && old.is_flat() && !new.is_flat() {
            return Err(Error::refused(
                "cannot retarget the module: OpenCL that was compiled for a CPU no longer says which memory is local or \
                 constant. Compile it for spir64, and start from there",
            ));
        }

        if let Some((constant, global)) = old.space_for(Role::Constant).zip(new.space_for(Role::Global))
            && !old.is_flat()
            && old.casts_constant_to_generic()
            && !new.casts_constant_to_generic()
            && survey.spaces.contains(&constant)
            && has_cast_from(module, survey, constant)
        {
            route.given.entry(constant).or_insert(global);
        }

        let mut spaces = SpaceMap::default();
        for &space in survey.spaces.iter().chain(&[0]) {
            let to = route.new_space(space).ok_or_else(|| {
                let user = first_user_of(module, space);
                Error::refused(format!(
                    "cannot retarget the module: address space {space}, which {user} uses, has no counterpart on the new \
                     target. Say where it goes, as in <{space}={generic}>"
                ))
            })?;
            spaces.ask([space], &mut |_| to)?;
        }
        route.spaces = spaces;
        route.via_generic = route.find_via_generic(&survey.spaces);
        Ok(route)
    }

    pub fn new_space(&self, old: u32) -> Option<u32> {
        self.given.get(&old).copied().or_else(|| self.space_for(self.old.language_role(old)?))
    }

    /// Whether memory and numbers will hold a pointer of this old type as a generic one.
    pub fn is_held(&self, pointer: Type<'c>) -> bool {
        let both = self.via_generic.as_ref().zip(pointer.scalar_space());
        both.is_some_and(|(via_generic, space)| via_generic.held.contains(&self.spaces.get(space)))
    }

    /// Whether `null` in an old space is the language's null, and would no longer be that.
    pub fn changes_null(&self, old: u32) -> bool {
        let new = self.spaces.get(old);
        let is_other =
            if self.leaves_architecture { self.new.has_other_null(new) } else { self.new.null_is_all_ones(new) };
        is_other && !self.old.null_is_all_ones(old)
    }

    fn space_for(&self, role: Role) -> Option<u32> {
        match role {
            Role::Private => Some(self.new.alloca_space()),
            // A pointer to constant memory may come from the host, in this module or in another.
            Role::Constant if self.goes_to_cuda() => self.new.space_for(Role::Global),
            _ => self.new.space_for(role),
        }
    }

    pub fn goes_to_cuda(&self) -> bool {
        self.new.runs_under_cuda() && !self.old.runs_under_cuda()
    }

    fn find_via_generic(&self, in_use: &[u32]) -> Option<ViaGeneric> {
        let form = |target: Target, space| {
            let layout = target.pointer_layout(space);
            (layout.bits, layout.align_bytes, target.null_is_all_ones(space))
        };
        let mut via_generic = ViaGeneric { generic: self.generic, ..ViaGeneric::default() };
        for (from, to) in in_use.iter().map(|&space| (space, self.spaces.get(space))) {
            let has_other_form = form(self.new, to) != form(self.new, self.generic) || self.changes_null(from);
            if has_other_form && self.new.language_role(to).is_some() {
                via_generic.held.push(to);
            }
            if self.changes_null(from) {
                via_generic.with_other_null.push(to);
            }
        }
        // Each space that goes there must have had the generic form.
        let others = in_use.iter().filter(|&&from| form(self.old, from) != form(self.new, self.generic));
        others.for_each(|&from| via_generic.held.retain(|&held| held != self.spaces.get(from)));
        (!via_generic.held.is_empty() || !via_generic.with_other_null.is_empty()).then_some(via_generic)
    }

    /// Gives images, samplers and the like their new types, and says whether the module has any.
    pub fn replace_handles(&self, survey: &Survey<'c>, types: &mut TypeMap<'_, 'c>) -> Result<bool, Error> {
        let handles: Vec<Type> = survey.types.iter().copied().filter(|ty| !ty.extension_name().is_empty()).collect();
        if self.leaves_architecture {
            let unknown = handles.iter().filter(|&&handle| self.new.handle_type(handle).is_none());
            if let Some(name) = unknown.map(|handle| String::from_utf8_lossy(handle.extension_name())).min() {
                return Err(Error::refused(format!(
                    "cannot retarget the module: the new target has no type for target({name:?}). Lower that first"
                )));
            }
            handles.iter().for_each(|&handle| types.replace(handle, self.new.handle_type(handle).unwrap_or(handle)));
        }
        Ok(!handles.is_empty())
    }

    pub fn changes_debug_numbers(&self) -> bool {
        let changes = |&(_, number): &(Role, u32)| {
            [true, false].iter().any(|&is_pointee| self.debug_number(number, is_pointee) != Some(number))
        };
        self.old.debug_numbers(self.dialect).iter().any(changes)
    }

    /// The new `dwarfAddressSpace` of what a pointer leads to, or else of a variable.
    pub fn debug_number(&self, old: u32, is_pointee: bool) -> Option<u32> {
        let &(role, _) = self.old.debug_numbers(self.dialect).iter().find(|&&(_, number)| number == old)?;
        let space = self.new_space(self.old.space_for(role)?)?;
        let is_held =
            is_pointee && self.via_generic.as_ref().is_some_and(|via_generic| via_generic.held.contains(&space));
        let role = match role {
            _ if is_held => Role::Generic,
            Role::Constant => self.new.language_role(space)?,
            _ => role,
        };
        self.new.debug_numbers(self.dialect).iter().find(|&&(listed, _)| listed == role).map(|&(_, number)| number)
    }
}

/// `reason` goes on from the value's name, and ends in the way out.
pub fn refusal<'c>(module: &Module<'c>, value: Value<'c>, reason: &str) -> Error {
    Error::refused(format!("cannot retarget the module: {} {reason}", describe(module, value)))
}
