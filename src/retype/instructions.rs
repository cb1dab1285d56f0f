//! Sets the types that instructions hold.

use super::Survey;
use super::scan::Edits;
use super::types::TypeMap;
use crate::llvm::Handle;
use std::sync::mpsc;
use std::thread;

/// How many entries ahead of the current one to start loading.
const PREFETCH_DISTANCE: usize = 24;

/// Retypes the instructions of each run, and then hands that run to `finish`, on this thread and in order.
///
/// Setting a type writes one field of one instruction and touches nothing that is shared. So in a large module a second
/// thread does that, while this one finishes the runs behind it.
pub fn retype_instructions<'c>(survey: &Survey<'c>, types: &TypeMap<'c>, mut finish: impl FnMut(&Edits<'c>)) {
    let mut finished = 0;
    if survey.used_threads {
        let (types, (done, retyped)) = (types.clone(), mpsc::channel());
        let run_ahead = move || survey.edits.iter().try_for_each(|edits| done.send(retype_run(edits, &types)));
        thread::scope(|scope| {
            // If the thread cannot start, the channel closes and the loop below does it all.
            let _ = thread::Builder::new().spawn_scoped(scope, run_ahead);
            finished = retyped.into_iter().map(&mut finish).count();
        });
    }
    survey.edits[finished..].iter().for_each(|edits| finish(retype_run(edits, types)));
}

fn retype_run<'a, 'c>(edits: &'a Edits<'c>, types: &TypeMap<'c>) -> &'a Edits<'c> {
    for instruction in prefetched(&edits.types) {
        instruction.set_type(types.get(instruction.ty()));
    }
    for instruction in prefetched(&edits.stored_types) {
        instruction.stored_type().into_iter().for_each(|ty| instruction.set_stored_type(types.get(ty)));
        instruction.gep_element_type().into_iter().for_each(|ty| instruction.set_gep_element_type(types.get(ty)));
    }
    edits
}

/// Goes through objects that are scattered in memory, and loads them ahead of need.
pub fn prefetched<H: Handle>(handles: &[H]) -> impl Iterator<Item = H> {
    handles.iter().take(PREFETCH_DISTANCE).for_each(|handle| handle.prefetch());
    handles.iter().enumerate().map(|(index, &handle)| {
        handles.get(index + PREFETCH_DISTANCE).into_iter().for_each(|ahead| ahead.prefetch());
        handle
    })
}
