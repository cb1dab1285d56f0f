//! Makes the parts of pointers: twins for the merges, and sums for the GEPs.

use super::graph::{Facts, Id, Web};
use super::steps::{Step, first_source, undefined_lanes};
use super::suppliers::{Dominance, Part, Role, Suppliers};
use crate::graph::post_order;
use crate::llvm::{Arithmetic, Block, Builder, Function, Instruction, Module, Opcode, Type, Value};
use crate::rewrite::claims::{Change, revise_metadata};
use crate::rewrite::gep;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

pub struct Parts<'a, 'c> {
    module: &'a Module<'c>,
    pub web: Web<'c>,
    dominance: Dominance<'c>,
    /// These two go by `Part`.
    suppliers: [OnceCell<Suppliers<'c>>; 4],
    made: [Vec<Option<Value<'c>>>; 4],
}

/// A part as a value of type `ty`, which may have another width, space or pointee, or may be a vector of it.
pub fn fit<'c>(builder: Builder<'c>, part: Option<Value<'c>>, ty: Type<'c>) -> Value<'c> {
    let Some(part) = part.filter(|part| part.ty() != ty) else { return part.unwrap_or_else(|| ty.null()) };
    let same_shape = part.ty().with_scalar(ty.scalar());
    match part.as_signed_integer() {
        Some(number) => ty.integer(number.into()),
        None if part.is_constant() && ty.scalar_space().is_some() => {
            let cast = part.constant_pointer_cast(same_shape);
            if same_shape == ty { cast } else { cast.constant_spread(ty) }
        }
        None => builder.spread(builder.signed_cast(part, same_shape), ty),
    }
}

/// A twin with null in the lanes that it leaves undefined, since Julia's collector will read them.
pub fn fit_for_rooting(twin: Instruction<'_>) -> Value<'_> {
    let (builder, null) = (Builder::before(twin.next().expect("its original follows")), twin.ty().scalar().null());
    undefined_lanes(twin.value()).fold(twin.value(), |vector, lane| builder.with_part(vector, lane, null))
}

impl<'a, 'c> Parts<'a, 'c> {
    pub fn new(module: &'a Module<'c>, function: Function<'c>, web: Web<'c>) -> Self {
        let (suppliers, made) = Default::default();
        Self { module, web, dominance: Dominance::new(function), suppliers, made }
    }

    fn suppliers(&self, part: Part) -> &Suppliers<'c> {
        self.suppliers[part as usize].get_or_init(|| {
            // Loaded data has the owner of its start, also where a blank lies between them.
            let has_loads = || self.web.vertices.iter().any(|vertex| vertex.step == Step::Loaded);
            let starts = (part == Part::Owner && has_loads()).then(|| self.suppliers(Part::Start));
            Suppliers::new(self.module, &self.web, part, starts, &self.dominance)
        })
    }

    /// The part, if it takes no new instruction.
    pub fn given(&self, id: Id, part: Part) -> Option<Option<Value<'c>>> {
        self.suppliers(part).given(id)
    }

    /// The first vertex to have this one's part. Not for a part that is null.
    pub fn supplier(&self, id: Id, part: Part) -> Id {
        self.suppliers(part).of[id]
    }

    /// For parts that `make` has made. `None` is null, or the offset 0. The type may differ from that of the vertex.
    pub fn get(&self, id: Id, part: Part) -> Option<Value<'c>> {
        let suppliers = self.suppliers(part);
        let made = || Some(self.made[part as usize][suppliers.of[id]].expect("the part was made"));
        suppliers.given(id).unwrap_or_else(made)
    }

    /// The type of a twin.
    pub fn type_of(&self, id: Id, part: Part) -> Type<'c> {
        let ty = self.web[id].value.ty();
        let options = &self.web.options;
        match part {
            // With typed pointers, nearly all of Julia's objects have this pointee.
            Part::Owner if !options.can_be_base(ty) && !ty.is_vector() => {
                options.base_type(ty.pointing_to(ty.context().literal_struct(&[], false)))
            }
            Part::Owner => options.base_type(ty),
            Part::Start => ty,
            Part::Data => ty.in_space(0),
            Part::Offset => self.web.offset_type(self.module, id),
        }
    }

    /// Makes one part for vertices without an obstacle. Call it once for each part, and for the offsets last.
    pub fn make(&mut self, part: Part, wanted: &[Id]) {
        if wanted.is_empty() {
            return;
        }
        let (web, Suppliers { roles, of }) = (&self.web, self.suppliers(part));
        let is_new = |&id: &Id| matches!(roles[id], Role::Twin | Role::Sum);
        let needs = |id: Id| web[id].inputs().iter().map(|&input| of[input]).filter(is_new);
        let is_own_twin = |id: Id| part == Part::Start && !web[id].facts.has_any(Facts::OFFSET);
        let mut needed = post_order(wanted.iter().map(|&id| of[id]).filter(is_new), |id| {
            needs(id).take(if is_own_twin(id) { 0 } else { usize::MAX })
        });
        let own: Vec<Id> = needed.extract_if(.., |id| is_own_twin(*id)).collect();
        // Twins may form cycles, so they exist before their inputs. The rest comes in order.
        let is_twin = |&id: &Id| roles[id] == Role::Twin && !web[id].value.is_constant();
        let is_worked_out = |id: &Id| !is_twin(id) && !is_own_twin(*id);
        let others = post_order(needed.iter().copied().filter(is_worked_out), |id| needs(id).filter(is_worked_out));
        needed.retain(is_twin);

        let mut made = vec![None; web.vertices.len()];
        own.into_iter().for_each(|id| made[id] = Some(web[id].value));
        let twins: Vec<(Id, Instruction)> = needed.into_iter().map(|id| (id, self.insert_twin(id, part))).collect();
        for &(id, twin) in &twins {
            made[id] = Some(if part == Part::Owner { fit_for_rooting(twin) } else { twin.value() });
        }
        self.made[part as usize] = made;
        let entry = OnceCell::new();
        for id in others {
            let at_entry = || *entry.get_or_init(|| self.dominance.function.entry_builder());
            let builder = self.web[id].value.as_instruction().map_or_else(at_entry, Builder::before);
            self.made[part as usize][id] = Some(self.work_out(id, part, builder));
        }
        twins.into_iter().for_each(|(id, twin)| self.feed_twin(id, part, twin));
    }

    fn insert_twin(&self, id: Id, part: Part) -> Instruction<'c> {
        let original = self.web[id].value.as_instruction().expect("a twin is made for an instruction");
        let builder = Builder::before(original);
        let selector = match original.opcode() {
            _ if part == Part::Offset => None,
            Opcode::Select => Some(0),
            Opcode::ExtractElement | Opcode::InsertElement => Some(original.operand_count() - 1),
            _ => None,
        };
        if let Some(slot) = selector.map(|index| original.slot(index)).filter(|slot| !slot.get().is_well_defined()) {
            // Each reading of undef may differ, and all the parts must come from one input.
            let frozen = builder.freeze(slot.get());
            frozen.name_after(slot.get(), ".frozen");
            slot.set(frozen);
        }
        let suffix = match part {
            Part::Start | Part::Owner => ".base",
            Part::Data => ".data",
            Part::Offset => ".offset",
        };
        let twin = builder.retyped_copy(original, self.type_of(id, part), suffix);
        revise_metadata(twin.value(), Change::TWIN);
        twin
    }

    fn feed_twin(&self, id: Id, part: Part, twin: Instruction<'c>) {
        let (lane, is_phi) = (twin.ty().scalar(), twin.opcode() == Opcode::Phi);
        // A phi must get the same value on each edge from one block.
        let mut by_block = FxHashMap::<Block, Value>::default();
        for (operand, &input) in (first_source(twin.value())..).zip(self.web[id].inputs()) {
            let (slot, value) = (twin.slot(operand), self.get(input, part));
            let ty = slot.get().ty().with_scalar(lane);
            let fitted = || fit(Builder::before(slot.point_of_use()), value, ty);
            slot.set(match value {
                Some(value) if value.ty() == ty => value,
                Some(_) if is_phi => *by_block.entry(slot.point_of_use().block()).or_insert_with(fitted),
                _ => fitted(),
            });
        }
    }

    /// For a GEP, an ordinary pointer or a constant vector.
    fn work_out(&self, id: Id, part: Part, builder: Builder<'c>) -> Value<'c> {
        let (vertex, ty) = (&self.web[id], self.type_of(id, part));
        match vertex.step {
            Step::Lanes => {
                let lane = |&input: &Id| fit(builder, self.get(input, part), ty.scalar());
                let lanes: Vec<Value> = vertex.inputs().iter().map(lane).collect();
                if lanes.iter().all(|lane| lane.is_constant()) {
                    return ty.constant_of(&lanes);
                }
                (0..).zip(lanes).fold(ty.null(), |vector, (index, lane)| builder.with_part(vector, index, lane))
            }
            Step::Gep => {
                let own =
                    vertex.value.as_gep().and_then(|gep| gep::offset_at(self.module, builder, gep, |index| index));
                let earlier = self.get(vertex.sources[0], part).map(|earlier| fit(builder, Some(earlier), ty));
                let Some((earlier, own)) = earlier.zip(own) else {
                    return earlier.or(own).unwrap_or_else(|| ty.null());
                };
                let sum = builder.arithmetic(Arithmetic::Add, earlier, own);
                sum.name_after(vertex.value, ".offset");
                sum
            }
            _ => builder.cast(vertex.value.operand(0), ty),
        }
    }
}
