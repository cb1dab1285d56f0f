//! Pipeline text, which is the same in `opt`, the command, C, Julia and Rust.

mod entries;
mod llvm_passes;
mod options;
mod table;

pub use table::Step;
#[cfg(feature = "cli")]
pub use table::describe_passes;

use crate::llvm::TargetMachine;
use crate::llvm::pass_manager::{self, Action, INTERNAL_ERROR, Outcome, Parser, Pass, PipelineEnd};
use crate::passes::prepare;
use crate::{Error, ErrorKind, Module, Report};
use llvm_passes::LlvmPasses;
use std::cell::RefCell;
use std::rc::Rc;
use table::Work;

/// Runs a pipeline of this library's passes and LLVM's own, such as `remove-julia-addrspaces,remove-ni,instcombine`.
///
/// LLVM's passes get the target machine of the module's triple. If its back end is not registered yet, those of a
/// shared libLLVM all are.
///
/// # Errors
///
/// If the text is wrong, or a pass needs a target machine and there is none; then nothing has run. Or if a pass refuses, and then the passes ahead of it have run.
pub fn run_pipeline(module: &mut Module, pipeline: &str) -> Result<Report, Error> {
    run(module, None, pipeline)
}

/// What the passes of one run have done.
#[derive(Default)]
struct Log {
    report: Report,
    error: Option<Error>,
}

pub fn run(module: &mut Module, hosts_machine: Option<TargetMachine>, pipeline: &str) -> Result<Report, Error> {
    prepare(module)?;
    let pieces = pipeline.split_inclusive([',', '(', ')']).map(|piece| {
        let element = piece.trim_end_matches([',', '(', ')']);
        (element.trim(), &piece[element.len()..])
    });
    let pipeline: String = pieces.clone().flat_map(|(element, separator)| [element, separator]).collect();
    if pipeline.is_empty() {
        return Err(Error::invalid("the pipeline is empty"));
    }
    let is_llvms = |element: &&str| !["", "module", "function"].contains(element) && !table::knows(element);
    let llvm_passes = pieces.map(|(element, _)| element).filter(is_llvms);
    let llvm_passes = LlvmPasses(llvm_passes.filter_map(|element| element.split('<').next()).collect());
    // Left alone, LLVM would take the kind of the first pass for that of all.
    let whole = format!("module({}{pipeline})", llvm_passes.preamble()?);
    let machine = hosts_machine.map_or_else(|| llvm_passes.machine(module), |given| Ok(Some(given)))?;

    let log = Rc::new(RefCell::new(Log::default()));
    let parser_log = Rc::clone(&log);
    let parser: Parser = Box::new(move |text, in_function| {
        let step = table::find(text, in_function, true)?;
        let step = step.map_err(|error| parser_log.borrow_mut().error.get_or_insert(error).clone()).ok()?;
        Some(step.into_logged_pass(text, Some(Rc::clone(&parser_log))))
    });
    let (end, problem) = pass_manager::run_pipeline(module, machine.as_ref(), &whole, parser);

    let Log { report, error } = log.take();
    match end {
        PipelineEnd::BadText => Err(error.unwrap_or_else(|| {
            Error::invalid(problem.replace("unknown module pass", "unknown pass").replace(&whole, &pipeline))
        })),
        PipelineEnd::Failed if error.is_none() && problem.contains(INTERNAL_ERROR) => {
            Err(Error::new(ErrorKind::Internal, problem))
        }
        PipelineEnd::Failed => Err(error.unwrap_or_else(|| Error::new(ErrorKind::Llvm, problem))),
        _ => Ok(Report { changed: end == PipelineEnd::Changed, ..report }),
    }
}

/// Knows our passes, for a `PassBuilder` of the host's.
pub fn host_parser(answers_to_julia_names: bool) -> Parser {
    Box::new(move |text, in_function| {
        // LLVM's hook can only answer "unknown pass", so the reason has to go to standard error.
        let step = table::find(text, in_function, answers_to_julia_names)?.map_err(|error| eprintln!("error: {error}"));
        Some(step.ok()?.into_pass(text))
    })
}

/// The one pass of ours that `text` names.
pub fn single_pass(text: &str) -> Result<Pass, Error> {
    let step = table::find(text, false, true).ok_or_else(|| Error::invalid(format!("unknown pass '{text}'")))?;
    Ok(step?.into_pass(text))
}

impl Step {
    pub fn into_pass(self, text: &str) -> Pass {
        self.into_logged_pass(text, None)
    }

    fn into_logged_pass(self, text: &str, log: Option<Rc<RefCell<Log>>>) -> Pass {
        let name = text.trim().to_owned();
        let perform = move |work: &mut dyn FnMut() -> Result<Report, Error>| -> Outcome {
            let mut unlogged = Log::default();
            let mut log = log.as_ref().map(|log| log.borrow_mut());
            let log = log.as_deref_mut().unwrap_or(&mut unlogged);
            if log.error.is_some() {
                return Ok(false);
            }
            let report = work().map_err(|error| log.error.insert(error.in_pass(&name)).to_string())?;
            let changed = report.changed;
            log.report.add(report);
            Ok(changed)
        };
        let action = match self.work {
            Work::OnModule(run) => Action::OnModule(Box::new(move |module| perform(&mut || run(module)))),
            Work::OnFunction(run) => Action::OnFunction(Box::new(move |module, function| {
                perform(&mut || Ok(Report::of_change(run(module, function))))
            })),
        };
        Pass { text: text.into(), action, keeps_blocks: self.keeps_blocks }
    }
}
