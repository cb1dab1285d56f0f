//! Reads a whole module, on several threads if it is large.

use super::scan::{Edits, Scanner};
use crate::llvm::{BodyReader, Global, Instruction, Metadata, MetadataKind, Module, Type, Value};
use once_cell::sync::Lazy;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::thread;

/// A thread takes globals until it has this many, or this many function bodies.
const GLOBALS_IN_A_RUN: usize = 256;
const BODIES_IN_A_RUN: usize = 4;

/// Below this many instructions a thread costs more to start than it saves.
const INSTRUCTIONS_BEFORE_THREADS: usize = 4_000;

/// A module with this many definitions is taken to have that many instructions, without reading them first.
const DEFINITIONS_FOR_THREADS: usize = 48;

/// The scan is bound by memory, and the edits that follow use one thread.
const MAX_USEFUL_THREADS: usize = 8;

/// Roots repeat, so a large module has far fewer nodes than roots.
const EXPECTED_NODES: usize = 1024;

static CORES: Lazy<usize> = Lazy::new(|| thread::available_parallelism().map_or(1, usize::from));

/// What a module holds that a map of address spaces could change. It is the same for any number of threads.
#[derive(Default)]
pub struct Survey<'c> {
    /// The address spaces in use.
    pub spaces: BTreeSet<u32>,
    /// The constants that mention a space that may move.
    pub constants: FxHashSet<Value<'c>>,
    pub(super) types: FxHashSet<Type<'c>>,
    /// In the module's order.
    pub(super) edits: Vec<Edits<'c>>,
    /// Whether the module was large enough for threads, and the caller allowed them.
    pub(super) used_threads: bool,
    /// Those of `constants` that a metadata node holds.
    pub(super) constants_in_nodes: Vec<Value<'c>>,
}

/// Hands out the module's globals in numbered runs.
struct Runs<Globals>(Mutex<(usize, Globals)>);

impl<'c, Globals: Iterator<Item = Global<'c>>> Runs<Globals> {
    fn next(&self) -> Option<(usize, Vec<Global<'c>>)> {
        let (count, globals) = &mut *self.0.lock().expect("no thread panics while it takes a run");
        let (mut run, mut bodies) = (Vec::new(), 0);
        while let Some(global) =
            (run.len() < GLOBALS_IN_A_RUN && bodies < BODIES_IN_A_RUN).then(|| globals.next()).flatten()
        {
            bodies += usize::from(global.as_function().is_some() && !global.is_declaration());
            run.push(global);
        }
        *count += 1;
        (!run.is_empty()).then_some((*count, run))
    }

    /// Scans runs until `scanner` has read `limit` instructions, and says whether any may be left.
    fn scan(&self, scanner: &mut Scanner<'c, impl Fn(u32) -> bool>, done: &mut Numbered<'c>, limit: usize) -> bool {
        let mut reader = BodyReader::new();
        while scanner.instructions_read < limit {
            let Some((number, run)) = self.next() else { return false };
            done.push((number, scanner.scan(&run, &mut reader)));
        }
        true
    }
}

type Numbered<'c> = Vec<(usize, Edits<'c>)>;

impl<'c> Survey<'c> {
    /// The survey runs ahead of the map, which only the calling thread may ask. It takes every space but 0 to move.
    /// A `max_threads` of 0 sets no limit.
    pub fn of(module: &Module<'c>, zero_moves: bool, max_threads: usize) -> Self {
        let may_move = move |space| space != 0 || zero_moves;
        let runs = Runs(Mutex::new((0, module.globals())));
        let (mut own, mut done) = (Scanner::new(may_move), Vec::new());
        let mut helpers = Vec::new();
        let is_large = module.functions().filter(|one| !one.is_declaration()).nth(DEFINITIONS_FOR_THREADS).is_some();
        if is_large || runs.scan(&mut own, &mut done, INSTRUCTIONS_BEFORE_THREADS) {
            let threads = if max_threads == 0 { *CORES } else { max_threads }.min(MAX_USEFUL_THREADS);
            let help = || {
                let (mut scanner, mut done) = (Scanner::new(may_move), Vec::new());
                runs.scan(&mut scanner, &mut done, usize::MAX);
                (scanner, done)
            };
            thread::scope(|scope| {
                // If a thread cannot start, the others do its share.
                let started: Vec<_> =
                    (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, help)).collect();
                runs.scan(&mut own, &mut done, usize::MAX);
                for helper in started {
                    let (scanner, its_runs) = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    helpers.push(scanner);
                    done.extend(its_runs);
                }
            });
        }

        let mut roots: Vec<_> = module.named_metadata().flat_map(|named| named.nodes()).collect();
        roots.extend(helpers.iter_mut().chain([&mut own]).flat_map(|scanner| scanner.nodes.roots.drain(..)));
        let mut survey = Self { used_threads: !helpers.is_empty(), ..Self::default() };
        for_each_constant(roots, |constant| {
            if own.mentions.in_constant(constant) {
                survey.constants_in_nodes.push(constant);
            }
        });
        for scanner in helpers.iter().chain([&own]) {
            survey.spaces.extend(scanner.mentions.spaces());
            survey.types.extend(scanner.mentions.types());
            survey.constants.extend(scanner.mentions.constants());
        }
        done.sort_unstable_by_key(|(number, _)| *number);
        survey.edits = done.into_iter().map(|(_, edits)| edits).collect();
        survey
    }

    /// Each instruction with `!noalias.addrspace`, and that node.
    pub fn exclusions(&self) -> impl Iterator<Item = (Instruction<'c>, Metadata<'c>)> {
        self.edits.iter().flat_map(|edits| &edits.exclusions).map(|field| (field.holder, field.content))
    }
}

fn for_each_constant<'c>(mut pending: Vec<Metadata<'c>>, mut visit: impl FnMut(Value<'c>)) {
    let mut seen = FxHashSet::default();
    seen.reserve(pending.len().min(EXPECTED_NODES));
    while let Some(metadata) = pending.pop() {
        match metadata.kind() {
            MetadataKind::Constant => metadata.wrapped_value().into_iter().for_each(&mut visit),
            MetadataKind::Node if seen.insert(metadata) => pending.extend(metadata.operands_but_names()),
            _ => {}
        }
    }
}
