//! Pipeline text, which is the same in `opt`, the command, C, Julia and Rust.

mod element;
mod llvm_passes;
mod stages;

use crate::analysis::{describe_kernels, keep_true_kernels};
use crate::llvm::TargetMachine;
use crate::llvm::pass_manager::{self, Action, Outcome, Parser, Pass, PipelineEnd};
use crate::passes::declare::{Callback, Configured, Work};
use crate::passes::{WHY_UNKNOWN, prepare};
use crate::{Error, ErrorKind, Module, Report};
use element::Element;
use stages::Stage;
use std::cell::RefCell;
use std::rc::Rc;

/// Runs a pipeline of this library's passes and LLVM's own, such as `remove-julia-addrspaces,remove-ni,instcombine`.
///
/// LLVM's passes get the target machine of the module's triple, which after a `retarget` is the new one. If its back end
/// is not registered yet, those of a shared libLLVM all are.
///
/// # Errors
///
/// If the text is wrong, or a pass needs a target machine and there is none; then nothing has run. Or if a pass refuses,
/// and then the passes ahead of it have run.
pub fn run_pipeline(module: &mut Module, pipeline: &str) -> Result<Report, Error> {
    run(module, None, pipeline)
}

/// What the passes of one run have done.
#[derive(Default)]
struct Log {
    report: Report,
    error: Option<Error>,
    /// It stays set if a pass panics.
    is_in_pass: bool,
}

impl Log {
    /// After an error or a panic, nothing more runs.
    #[inline(never)]
    fn perform(&mut self, pass: &str, work: &mut dyn FnMut() -> Result<Report, Error>) -> Outcome {
        if self.error.is_some() || std::mem::replace(&mut self.is_in_pass, true) {
            return Ok(false);
        }
        let outcome = work();
        self.is_in_pass = false;
        let report = outcome.map_err(|error| self.error.insert(error.in_pass(pass)).to_string())?;
        let changed = report.changed;
        self.report.add(report);
        Ok(changed)
    }
}

pub fn run(module: &mut Module, hosts_machine: Option<TargetMachine>, pipeline: &str) -> Result<Report, Error> {
    prepare(module)?;
    let stages = stages::split(pipeline, module.triple(), hosts_machine)?;
    // Nothing runs unless all the text is right.
    stages.iter().skip(1).try_for_each(|stage| run_stage(None, stage, Report::default()).map(drop))?;
    let start = Report { kernels: describe_kernels(module), ..Report::default() };
    let mut report = stages.iter().try_fold(start, |so_far, stage| run_stage(Some(module), stage, so_far))?;
    keep_true_kernels(module, &mut report)?;
    Ok(report)
}

/// Without a module it only reads the text.
fn run_stage(module: Option<&Module>, stage: &Stage, so_far: Report) -> Result<Report, Error> {
    let had_changed = so_far.changed;
    let log = Rc::new(RefCell::new(Log { report: so_far, ..Log::default() }));
    let parser_log = Rc::clone(&log);
    let parser: Parser = Box::new(move |text, in_function| {
        let pass = Element::find(text).filter(|element| element.fits(in_function))?.configure(false);
        let pass = pass.map_err(|error| parser_log.borrow_mut().error.get_or_insert(error).clone()).ok()?;
        Some(pass.into_logged_pass(text, Some(Rc::clone(&parser_log))))
    });
    let (end, problem) = pass_manager::run_pipeline(module, stage.machine.as_ref(), &stage.text, parser);

    let Log { report, error, is_in_pass } = log.take();
    match end {
        PipelineEnd::BadText => Err(error.unwrap_or_else(|| {
            let problem = problem.replace("unknown module pass", "unknown pass").replace(&stage.text, &stage.passes);
            let why = if problem.starts_with("unknown") { WHY_UNKNOWN } else { "" };
            Error::invalid(problem + why)
        })),
        PipelineEnd::Failed if is_in_pass => Err(Error::new(ErrorKind::Internal, problem)),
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
        let element = Element::find(text).filter(|element| element.fits(in_function));
        let element = element.filter(|element| answers_to_julia_names || !element.has_julia_name)?;
        // LLVM's hook can only answer "unknown pass", so the reason has to go to standard error.
        Some(element.configure(false).map_err(|error| eprintln!("error: {error}")).ok()?.into_pass(text))
    })
}

/// The one pass of ours that `text` names, for a pass manager.
pub fn single_pass(text: &str) -> Result<Pass, Error> {
    Ok(Element::expect(text)?.configure(false)?.into_pass(text))
}

/// Runs the one pass of ours that `text` names, without a pass manager.
pub fn run_single_pass(module: &mut Module, text: &str, callback: Callback) -> Result<Report, Error> {
    let has_callback = !matches!(callback, Callback::None);
    match Element::expect(text)?.configure(has_callback)?.work {
        Work::OnModule(run) => run(module, callback),
        Work::OnFunction(_) if has_callback => Err(Callback::unwanted()),
        Work::OnFunction(run) => {
            prepare(module)?;
            Ok(Report::of_change(module.definitions().fold(false, |changed, function| changed | run(module, function))))
        }
    }
}

impl Configured {
    pub fn into_pass(self, text: &str) -> Pass {
        self.into_logged_pass(text, None)
    }

    fn into_logged_pass(self, text: &str, log: Option<Rc<RefCell<Log>>>) -> Pass {
        let name = text.trim().to_owned();
        let perform = move |work: &mut dyn FnMut() -> Result<Report, Error>| -> Outcome {
            match &log {
                Some(log) => log.borrow_mut().perform(&name, work),
                None => work().map(|report| report.changed).map_err(|error| error.in_pass(&name).to_string()),
            }
        };
        let action = match self.work {
            Work::OnModule(run) => {
                Action::OnModule(Box::new(move |module| perform(&mut || run(module, Callback::None))))
            }
            Work::OnFunction(run) => Action::OnFunction(Box::new(move |module, function| {
                perform(&mut || Ok(Report::of_change(run(module, function))))
            })),
        };
        Pass { text: text.into(), action, keeps_blocks: self.keeps_blocks, handler: None }
    }
}
