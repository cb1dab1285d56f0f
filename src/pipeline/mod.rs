//! Pipeline text, which is the same in `opt`, the command, C, Julia and Rust.

mod entries;
mod filters;
mod llvm_passes;
mod options;
mod stages;
mod table;

pub use table::Step;
#[cfg(feature = "cli")]
pub use table::describe_passes;

use crate::llvm::TargetMachine;
use crate::llvm::pass_manager::{self, Action, INTERNAL_ERROR, Outcome, Parser, Pass, PipelineEnd};
use crate::passes::prepare;
use crate::{Error, ErrorKind, Module, Report};
use stages::Stage;
use std::cell::RefCell;
use std::rc::Rc;
use table::Work;

/// Runs a pipeline of this library's passes and LLVM's own, such as `remove-julia-addrspaces,remove-ni,instcombine`.
///
/// LLVM's passes get the target machine of the module's triple, which after a `retarget` is the new one. If its back end is not registered yet, those of a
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
    let stages = stages::split(pipeline, module.triple(), hosts_machine)?;
    // Nothing runs unless all the text is right.
    stages.iter().skip(1).try_for_each(|stage| run_stage(None, stage, Report::default()).map(drop))?;
    stages.iter().try_fold(Report::default(), |so_far, stage| run_stage(Some(module), stage, so_far))
}

/// Without a module it only reads the text.
fn run_stage(module: Option<&Module>, stage: &Stage, so_far: Report) -> Result<Report, Error> {
    let had_changed = so_far.changed;
    let log = Rc::new(RefCell::new(Log { report: so_far, error: None }));
    let parser_log = Rc::clone(&log);
    let parser: Parser = Box::new(move |text, in_function| {
        let step = table::find(text, in_function, true)?;
        let step = step.map_err(|error| parser_log.borrow_mut().error.get_or_insert(error).clone()).ok()?;
        Some(step.into_logged_pass(text, Some(Rc::clone(&parser_log))))
    });
    let (end, problem) = pass_manager::run_pipeline(module, stage.machine.as_ref(), &stage.text, parser);

    let Log { report, error } = log.take();
    match end {
        PipelineEnd::BadText => Err(error.unwrap_or_else(|| {
            Error::invalid(problem.replace("unknown module pass", "unknown pass").replace(&stage.text, &stage.passes))
        })),
        PipelineEnd::Failed if error.is_none() && problem.contains(INTERNAL_ERROR) => {
            Err(Error::new(ErrorKind::Internal, problem))
        }
        // That kind promises that nothing has run.
        PipelineEnd::Failed => Err(match error {
            Some(error) if error.kind() == ErrorKind::InvalidArgument => Error::refused(error.to_string()),
            error => error.unwrap_or_else(|| Error::new(ErrorKind::Llvm, problem)),
        }),
        _ => Ok(Report { changed: had_changed || end == PipelineEnd::Changed, ..report }),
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
