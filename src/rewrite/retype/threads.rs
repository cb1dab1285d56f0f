//! Shares the bodies of a large module between threads.
//!
//! The bodies are cut into runs. Any thread may read a run, set the types that are known already, and search its
//! metadata. The module's own thread edits the rest, run by run in the module's order, so the result does not depend on
//! the threads. While the next run is not ready, it reads one itself.

use super::editor::Editor;
use super::node_search::NodeSearch;
use crate::cache::Memo;
use crate::llvm::{
    AttributeList, Attributes, Batch, Call, Field, Function, Holdings, Instruction, Metadata, MetadataKind,
    RecordEntry, Shared, Type, TypeField, Use, Value, Wanted,
};
use once_cell::sync::Lazy;
use rustc_hash::FxHashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, mpsc};
use std::thread;

/// Few enough to stay in the processor's cache until their casts go.
const BODIES_IN_A_RUN: usize = 8;

/// Below this many instructions a thread costs more to start than it saves.
const INSTRUCTIONS_FOR_THREADS: usize = 8_000;

/// Reading is bound by memory, and one thread does the edits.
const MAX_USEFUL_THREADS: usize = 8;

static CORES: Lazy<usize> = Lazy::new(|| thread::available_parallelism().map_or(1, usize::from));

type Run<'a, 'c> = &'a [Shared<Function<'c>>];
type Mapping<'c> = (Shared<Type<'c>>, Shared<Type<'c>>);

/// Edits and searches all `definitions`. A `max_threads` of 0 sets no limit.
#[inline(always)]
pub fn edit_bodies<'c>(
    editor: &mut Editor<'_, '_, 'c>,
    search: &mut NodeSearch<'c>,
    definitions: Run<'_, 'c>,
    wanted: Wanted<'c>,
    max_threads: usize,
) {
    let (mut rest, mut instructions_read) = (definitions, 0);
    while !rest.is_empty() {
        let run;
        (run, rest) = rest.split_at(rest.len().min(BODIES_IN_A_RUN));
        instructions_read += edit_run(editor, search, run, wanted);
        let expected = instructions_read / (definitions.len() - rest.len()) * rest.len();
        if expected >= INSTRUCTIONS_FOR_THREADS && rest.len() > BODIES_IN_A_RUN {
            let threads = if max_threads == 0 { *CORES } else { max_threads }.min(MAX_USEFUL_THREADS);
            if threads > 1 {
                return Work::new(editor, rest, wanted).share(editor, search, threads);
            }
        }
    }
}

/// Gives the number of instructions.
#[inline(always)]
fn edit_run<'c>(
    editor: &mut Editor<'_, '_, 'c>,
    search: &mut NodeSearch<'c>,
    run: Run<'_, 'c>,
    wanted: Wanted<'c>,
) -> usize {
    let mut count = 0;
    search.start_run();
    Batch::of_bodies(run, wanted, |batch| {
        count += batch.instruction_count;
        search.add_batch(batch);
        editor.edit_batch(batch);
    });
    editor.finish_functions();
    count
}

/// What the threads share.
struct Work<'a, 'c> {
    runs: Vec<Run<'a, 'c>>,
    next_run: AtomicUsize,
    wanted: Wanted<'c>,
    /// What the module's own thread has told of the types. It only grows.
    mappings: Mutex<Vec<Mapping<'c>>>,
}

impl<'a, 'c> Work<'a, 'c> {
    #[inline(never)]
    fn new(editor: &Editor<'_, '_, 'c>, definitions: Run<'a, 'c>, wanted: Wanted<'c>) -> Self {
        let (runs, next_run) = (definitions.chunks(BODIES_IN_A_RUN).collect(), AtomicUsize::new(0));
        let known = editor.types.entries().map(|(old, new)| (Shared::new(old), Shared::new(new))).collect();
        Self { runs, next_run, wanted, mappings: Mutex::new(known) }
    }

    fn claim(&self) -> Option<usize> {
        Some(self.next_run.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < self.runs.len())
    }

    fn mappings(&self) -> MutexGuard<'_, Vec<Mapping<'c>>> {
        self.mappings.lock().expect("no thread panics while it holds the lock")
    }

    #[inline(never)]
    fn share(&self, editor: &mut Editor<'_, '_, 'c>, search: &mut NodeSearch<'c>, threads: usize) {
        let (sender, receiver) = mpsc::channel();
        let skips_debug_info = search.skips_debug_info();
        let help = move || {
            let (mut reader, mut search) = (Reader::NEW, NodeSearch::new(skips_debug_info));
            while let Some(number) = self.claim() {
                let _ = sender.send((number, reader.read(self, number, &mut search)));
            }
            search.read_all();
            search.constants
        };
        thread::scope(|scope| {
            // If a thread cannot start, the others do its share.
            let start = |help| thread::Builder::new().spawn_scoped(scope, help);
            let helpers: Vec<_> = std::iter::repeat_n(help, threads - 1).flat_map(start).collect();
            self.edit_in_order(editor, search, &receiver);
            for helper in helpers {
                search.constants.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
    }

    fn edit_in_order(
        &self,
        editor: &mut Editor<'_, '_, 'c>,
        search: &mut NodeSearch<'c>,
        from_helpers: &mpsc::Receiver<(usize, Leftovers<'c>)>,
    ) {
        let mut ready: Vec<Option<Leftovers>> = self.runs.iter().map(|_| None).collect();
        let (mut reader, mut told, mut due) = (Reader::NEW, FxHashSet::default(), 0);
        while due < self.runs.len() {
            if let Some(leftovers) = ready[due].take() {
                let learnt = leftovers.edit(editor);
                self.mappings().extend(learnt.into_iter().filter(|&(old, _)| told.insert(old)));
                due += 1;
            } else if let Ok((number, leftovers)) = from_helpers.try_recv() {
                ready[number] = Some(leftovers);
            } else if let Some(number) = self.claim() {
                if number == due {
                    edit_run(editor, search, self.runs[number], self.wanted);
                    due += 1;
                } else {
                    ready[number] = Some(reader.read(self, number, search));
                }
            } else if let Ok((number, leftovers)) = from_helpers.recv() {
                ready[number] = Some(leftovers);
            } else {
                // A helper has panicked.
                return;
            }
        }
    }
}

/// Reads runs on any thread.
struct Reader<'c> {
    new_types: Memo<Shared<Type<'c>>, Shared<Type<'c>>>,
    mappings_learnt: usize,
}

impl<'c> Reader<'c> {
    const NEW: Self = Self { new_types: Memo::EMPTY, mappings_learnt: 0 };

    fn read(&mut self, work: &Work<'_, 'c>, number: usize, search: &mut NodeSearch<'c>) -> Leftovers<'c> {
        for &(old, new) in &work.mappings()[self.mappings_learnt..] {
            self.new_types.insert(old, new);
            self.mappings_learnt += 1;
        }
        let mut leftovers = Leftovers::default();
        search.start_run();
        Batch::of_bodies(work.runs[number], work.wanted, |batch| {
            search.add_batch(batch);
            batch.map_types(|kind, field| {
                self.new_types.get(field.content).unwrap_or_else(|| {
                    leftovers.unknown_types.push((kind, field));
                    field.content
                })
            });
            leftovers.keep(batch.holdings());
        });
        leftovers
    }
}

/// What a run that has been read still needs from the module's own thread.
#[derive(Default)]
struct Leftovers<'c> {
    unknown_types: Vec<(TypeField, Field<Value<'c>, Type<'c>>)>,
    attributes: Vec<Field<Attributes<'c>, AttributeList<'c>>>,
    operands: Vec<Field<Use<'c>, Value<'c>>>,
    metadata_operands: Vec<Field<Use<'c>, Metadata<'c>>>,
    records: Vec<RecordEntry<'c>>,
    exclusions: Vec<Field<Instruction<'c>, Metadata<'c>>>,
    casts: Vec<Shared<Instruction<'c>>>,
    indirect_calls: Vec<Shared<Call<'c>>>,
}

impl<'c> Leftovers<'c> {
    fn keep(&mut self, holdings: Holdings<'_, 'c>) {
        let may_change =
            |held: Shared<Metadata>| matches!(held.kind(), MetadataKind::Constant | MetadataKind::ValueList);
        self.attributes.extend_from_slice(holdings.attributes);
        self.operands.extend_from_slice(holdings.operands);
        self.metadata_operands.extend(holdings.metadata_operands.iter().filter(|field| may_change(field.content)));
        self.records.extend(holdings.records.iter().filter(|entry| may_change(entry.content)));
        self.exclusions.extend_from_slice(holdings.exclusions);
        self.casts.extend_from_slice(holdings.casts);
        self.indirect_calls.extend_from_slice(holdings.indirect_calls);
    }

    /// Gives the types that the reader did not know.
    fn edit(self, editor: &mut Editor<'_, '_, 'c>) -> Vec<Mapping<'c>> {
        let Self { unknown_types, attributes, operands, metadata_operands, records, exclusions, casts, indirect_calls } =
            &self;
        Instruction::prefetch_surroundings(Shared::get_all(casts, editor.module));
        let mut mappings = Vec::new();
        for &(kind, field) in unknown_types {
            let (holder, old) = field.get(editor.module);
            let new = editor.types.get(old);
            if new != old {
                kind.set(holder, new);
            }
            mappings.push((field.content, Shared::new(new)));
        }
        editor.edit_holdings(Holdings {
            attributes,
            operands,
            metadata_operands,
            records,
            exclusions,
            casts,
            indirect_calls,
        });
        editor.finish_functions();
        mappings
    }
}
