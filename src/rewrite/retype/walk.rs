//! The walk over a module: its globals, then the bodies, then the nodes that hold a changed constant.

use super::editor::Editor;
use super::node_search::NodeSearch;
use super::{SpaceMap, TypeMap, is_named_in_metadata, metadata, threads};
use crate::llvm::{
    Attachments, Batch, Field, Function, Global, Instruction, Metadata, Module, Shared, Type, TypeField, Value, Wanted,
    hot, push_all, version,
};
use crate::rewrite::intrinsics::{self, Overload};
use crate::rewrite::settle_if_direct;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// Where to look for the constants that metadata nodes hold.
#[derive(Clone, Copy)]
pub enum NodeScope<'a, 'c> {
    Everywhere,
    /// Not in debug info or the attachments of instructions, unless metadata names a global that changes.
    Essential,
    /// A survey has found these.
    Known(&'a [Value<'c>]),
}

/// What a module holds that a map of address spaces could change. It is the same for any number of threads.
pub struct Survey<'c> {
    /// The address spaces in use, in ascending order.
    pub spaces: Vec<u32>,
    pub types: FxHashSet<Type<'c>>,
    pub constants: Vec<Value<'c>>,
    pub constants_in_nodes: Vec<Value<'c>>,
    pub has_indirect_calls: bool,
}

impl<'c> Survey<'c> {
    /// A `max_threads` of 0 sets no limit.
    pub fn of(module: &Module<'c>, scope: NodeScope<'_, 'c>, max_threads: usize) -> Self {
        let identity = SpaceMap::default();
        let mut types = TypeMap::new(&identity);
        let mut editor = Editor::new(module, &mut types);
        let constants_in_nodes = walk(&mut editor, scope, max_threads);
        let (constants, has_indirect_calls) = (editor.constants.met().collect(), editor.has_indirect_calls);
        drop(editor);
        let spaces = types.spaces_met().to_vec();
        Self {
            spaces,
            types: types.entries().map(|(ty, _)| ty).collect(),
            constants,
            constants_in_nodes,
            has_indirect_calls,
        }
    }
}

/// What `retype` leaves to its caller.
pub struct Retyped<'c> {
    pub casts_removed: usize,
    /// Each instruction with `!noalias.addrspace`, and that node.
    pub exclusions: Vec<(Instruction<'c>, Metadata<'c>)>,
}

/// Retypes the module. `intrinsics` are the well-declared ones whose signature changes.
#[inline(always)]
pub fn retype<'c>(
    module: &Module<'c>,
    types: &mut TypeMap<'_, 'c>,
    intrinsics: &[Overload<'c>],
    scope: NodeScope<'_, 'c>,
    max_threads: usize,
) -> Retyped<'c> {
    let mut editor = Editor::new(module, types);
    walk(&mut editor, scope, max_threads);
    for &call in &editor.calls_of_functions {
        settle_if_direct(module, call);
    }
    editor.types.name_structs(module);
    if !intrinsics.is_empty() {
        hot(|| intrinsics::rename(module, intrinsics));
    }
    Retyped { casts_removed: editor.casts_removed, exclusions: std::mem::take(&mut editor.exclusions) }
}

/// What the first look at the globals leaves for later.
#[derive(Default)]
struct Globals<'c> {
    /// Those whose own type has changed.
    retyped: Vec<Value<'c>>,
    /// These are set last, so that the bodies still show which calls were direct.
    value_types: SmallVec<[Field<Value<'c>, Type<'c>>; 32]>,
    attachments: SmallVec<[Shared<Metadata<'c>>; 32]>,
    /// A module with more than fit here is taken to be too large for the processor's cache.
    definitions: SmallVec<[Shared<Function<'c>>; 16]>,
}

/// Gives the constants that it found in nodes.
#[inline(always)]
fn walk<'c>(editor: &mut Editor<'_, '_, 'c>, scope: NodeScope<'_, 'c>, max_threads: usize) -> Vec<Value<'c>> {
    hot(move || visit_all(editor, scope, max_threads))
}

#[inline(always)]
fn visit_all<'c>(editor: &mut Editor<'_, '_, 'c>, scope: NodeScope<'_, 'c>, max_threads: usize) -> Vec<Value<'c>> {
    let module = editor.module;
    let (mut globals, mut operands) = (Globals::default(), SmallVec::<[_; 32]>::new());
    Batch::of_globals(module, !matches!(scope, NodeScope::Known(_)), |batch| {
        retype_globals(editor, batch, &mut globals);
        push_all(&mut operands, batch.holdings().operands);
    });
    let is_thorough = match scope {
        NodeScope::Everywhere => true,
        NodeScope::Essential => !globals.retyped.is_empty() && is_named_in_metadata(&globals.retyped),
        NodeScope::Known(_) => false,
    };
    // The old constants on top of those globals, dead ones included.
    let dependents = (!globals.retyped.is_empty()).then(|| Value::constant_users_of_all(&globals.retyped));
    // A new constant takes its type from the globals in it, so those came first.
    editor.edit_operands(&operands);

    let mut search = NodeSearch::new(!is_thorough);
    let attachments = match (is_thorough, version::HAS_NOALIAS_ADDRSPACE) {
        (true, _) => Attachments::All,
        (false, true) => Attachments::Exclusions,
        (false, false) => Attachments::Ignored,
    };
    let (skipped_type, is_cold) = (editor.types.plain_pointer().map(Shared::new), globals.definitions.spilled());
    let wanted = Wanted { attachments, skipped_type, is_cold };
    threads::edit_bodies(editor, &mut search, &globals.definitions, wanted, max_threads);
    editor.finish_bodies();
    Global::set_value_types(&globals.value_types);

    let in_nodes = match scope {
        NodeScope::Known(constants) => constants.to_vec(),
        _ => search_outside_bodies(module, &mut search, &globals.attachments),
    };
    if !in_nodes.is_empty() {
        edit_nodes(editor, &in_nodes);
    }
    if let Some(dependents) = dependents {
        editor.constants.destroy_stale(dependents);
    }
    in_nodes
}

#[cold]
fn edit_nodes<'c>(editor: &mut Editor<'_, '_, 'c>, constants: &[Value<'c>]) {
    let mapped = constants.iter().map(|&old| (old, editor.constants.get(old, editor.types)));
    let changed: FxHashMap<Value, Value> = mapped.filter(|(old, new)| old != new).collect();
    if !changed.is_empty() {
        metadata::replace_in_nodes(editor.module, &changed);
    }
}

#[inline(always)]
fn retype_globals<'c>(editor: &mut Editor<'_, '_, 'c>, batch: &mut Batch<'_, 'c>, globals: &mut Globals<'c>) {
    batch.map_types(|kind, field| {
        let (holder, old) = field.get(editor.module);
        let new = editor.types.get(old);
        if new != old && kind == TypeField::ValueType {
            holder.as_function().into_iter().for_each(|function| function.set_argument_types(new));
            globals.value_types.push(Field { content: Shared::new(new), ..field });
            return field.content;
        }
        if new != old {
            retype_symbol(editor, holder, new, globals);
        }
        Shared::new(new)
    });
    editor.edit_attributes(batch.holdings());
    push_all(&mut globals.attachments, batch.attachments());
    push_all(&mut globals.definitions, batch.definitions());
}

#[inline(never)]
fn retype_symbol<'c>(editor: &mut Editor<'_, '_, 'c>, global: Value<'c>, ty: Type<'c>, globals: &mut Globals<'c>) {
    let new_space = ty.space().filter(|&space| global.ty().space() != Some(space));
    editor.constants.retype(global, ty);
    globals.retyped.push(global);
    if let Some((function, space)) = global.as_function().zip(new_space) {
        for address in function.blocks().filter_map(|block| block.taken_address()) {
            editor.constants.retype(address, address.ty().in_space(space));
        }
    }
}

/// Ends the search, and gives all that it found.
#[inline(never)]
fn search_outside_bodies<'c>(
    module: &Module<'c>,
    search: &mut NodeSearch<'c>,
    on_globals: &[Shared<Metadata<'c>>],
) -> Vec<Value<'c>> {
    on_globals.iter().for_each(|&node| search.add(node));
    let mut named = SmallVec::<[Metadata; 32]>::new();
    module.named_metadata().for_each(|list| list.append_nodes_to(&mut named));
    named.into_iter().for_each(|node| search.add(Shared::new(node)));
    search.read_all();
    search.constants.iter().map(|constant| constant.get(module)).collect()
}
