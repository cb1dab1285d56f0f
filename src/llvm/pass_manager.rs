//! Hands passes that are written in Rust to LLVM's pass managers.

use super::ffi::{ShimEnum, Sink, Slice, Tag, collect_text};
use super::module::RawModule;
use super::{Function, Module, TargetMachine};
use llvm_sys::target_machine::LLVMTargetMachineRef;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;

/// Whether a pass changed anything, or why it refused.
pub type Outcome = Result<bool, String>;

/// Something to do to a function of a module.
pub type FunctionWork<Answer> = dyn for<'c> Fn(&Module<'c>, Function<'c>) -> Answer;

/// What a pass does, and to which unit of IR.
pub enum Action {
    OnModule(Box<dyn Fn(&mut Module) -> Outcome>),
    OnFunction(Box<FunctionWork<Outcome>>),
}

/// A required pass: neither `optnone` nor `opt-bisect` skips it.
pub struct Pass {
    /// The pass as a pipeline spells it.
    pub text: String,
    pub action: Action,
    /// Whether it leaves the control flow as it is, and erases no function but intrinsics.
    pub keeps_blocks: bool,
    /// Takes the text of an error, which otherwise becomes a diagnostic on the context.
    pub handler: Option<ErrorHandler>,
}

pub type ErrorHandler = Box<dyn Fn(&str)>;

/// Turns a name in a pipeline into a pass. Its flag says that the name stands in a function pipeline.
pub type Parser = Box<dyn Fn(&str, bool) -> Option<Pass>>;

/// A `Pass`, as the shim holds it.
#[repr(C)]
struct RawPass {
    state: *mut Pass,
    run: unsafe extern "C" fn(&Pass, *mut c_void, *mut c_void) -> bool,
    drop: unsafe extern "C" fn(*mut Pass),
    text: Slice<'static, u8>,
    on_functions: bool,
    keeps_blocks: bool,
}

/// A `Parser`, as the shim holds it.
#[repr(C)]
struct RawParser {
    state: *mut Parser,
    parse: unsafe extern "C" fn(&Parser, Slice<u8>, bool, *mut RawPass) -> bool,
    drop: unsafe extern "C" fn(*mut Parser),
}

/// How a pipeline ended.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
#[allow(dead_code, reason = "the shim makes the values")]
pub enum PipelineEnd {
    Unchanged,
    Changed,
    BadText,
    Failed,
}

// SAFETY: the enum is `repr(u8)`, with no explicit numbers.
unsafe impl ShimEnum for PipelineEnd {
    const LAST: u8 = Self::Failed as u8;
}

#[allow(improper_ctypes, reason = "the shim treats the states as opaque")]
// SAFETY: each function takes over the pass or parser that it is given, and drops it once.
unsafe extern "C" {
    fn las_set_problem(problem: *mut c_void, text: Slice<u8>);
    fn las_add_to_function_manager(manager: NonNull<c_void>, pass: &RawPass);
    fn las_add_to_module_manager(manager: NonNull<c_void>, pass: &RawPass);
    fn las_add_to_legacy_manager(manager: NonNull<c_void>, pass: &RawPass);
    fn las_register_parser(builder: NonNull<c_void>, parser: &RawParser);
    fn las_call_at_end(builder: NonNull<c_void>, end: unsafe extern "C" fn(*mut c_void), data: *mut c_void);
    fn las_run_pipeline(
        module: Option<RawModule>,
        target: LLVMTargetMachineRef,
        text: Slice<u8>,
        parser: &RawParser,
        problem: &mut Sink<u8>,
    ) -> Tag<PipelineEnd>;
}

/// Runs `work`, and turns a panic into a message, so that none reaches C or C++.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("internal error in llvm-addrspaces: {}", text.unwrap_or("a panic"))
    })
}

unsafe extern "C" fn drop_box<T>(state: *mut T) {
    // SAFETY: the shim hands back what `Box::into_raw` gave, once.
    let _ = catch_panic(|| drop(unsafe { Box::from_raw(state) }));
}

// SAFETY: as for `hot`.
#[cfg_attr(target_os = "linux", unsafe(link_section = ".text.hot.las"))]
unsafe extern "C" fn run_pass(pass: &Pass, unit: *mut c_void, problem: *mut c_void) -> bool {
    let outcome = catch_panic(|| match &pass.action {
        // SAFETY: the shim gives a module pass a module, which is ours until we return.
        Action::OnModule(run) => run(&mut unsafe { Module::from_raw(unit) }),
        Action::OnFunction(run) => {
            let function = Function::wrap(unit.cast()).expect("the shim gives a function pass a function");
            run(&function.module(), function)
        }
    });
    // A panic may have left the IR changed; a refusal has not.
    let changed = matches!(outcome, Ok(Ok(true)) | Err(_));
    if let Ok(Err(text)) | Err(text) = outcome {
        match &pass.handler {
            Some(handler) => handler(&text),
            // SAFETY: `problem` is the shim's string.
            None => unsafe { las_set_problem(problem, Slice::new(text.as_bytes())) },
        }
    }
    changed
}

unsafe extern "C" fn parse_pass(parser: &Parser, name: Slice<u8>, nested: bool, out: *mut RawPass) -> bool {
    let name = String::from_utf8_lossy(name.get());
    let Ok(Some(pass)) = catch_panic(|| parser(&name, nested)) else { return false };
    // SAFETY: the shim passes room for a pass.
    unsafe { out.write(pass.into_raw()) };
    true
}

fn raw_parser(parser: Parser) -> RawParser {
    RawParser { state: Box::into_raw(Box::new(parser)), parse: parse_pass, drop: drop_box }
}

/// The kinds of pass manager.
#[derive(Clone, Copy)]
pub enum Manager {
    Legacy,
    LegacyFunction,
    Module,
    Function,
}

impl Pass {
    fn into_raw(self) -> RawPass {
        // SAFETY: the text's buffer does not move, and the shim reads it only until it drops the pass.
        let text = unsafe { Slice::from_raw(self.text.as_ptr(), self.text.len()) };
        let on_functions = matches!(self.action, Action::OnFunction(_));
        let keeps_blocks = self.keeps_blocks;
        RawPass {
            state: Box::into_raw(Box::new(self)),
            run: run_pass,
            drop: drop_box,
            text,
            on_functions,
            keeps_blocks,
        }
    }

    /// # Safety
    ///
    /// `manager` is a live pass manager of that kind, and a function manager gets only function passes.
    pub unsafe fn add_to(self, kind: Manager, manager: NonNull<c_void>) {
        let add = match kind {
            Manager::Legacy | Manager::LegacyFunction => las_add_to_legacy_manager,
            Manager::Module => las_add_to_module_manager,
            Manager::Function => las_add_to_function_manager,
        };
        // SAFETY: by this function's contract.
        unsafe { add(manager, &self.into_raw()) }
    }
}

/// # Safety
///
/// `builder` is a live `llvm::PassBuilder`.
pub unsafe fn register_parser(builder: NonNull<c_void>, parser: Parser) {
    // SAFETY: by this function's contract.
    unsafe { las_register_parser(builder, &raw_parser(parser)) }
}

/// Has C++ call `end` when the builder is destroyed, so that it may throw.
///
/// # Safety
///
/// `builder` is a live `llvm::PassBuilder`, and `end` may be called with `data` until that is gone.
pub unsafe fn call_at_end(builder: NonNull<c_void>, end: unsafe extern "C" fn(*mut c_void), data: *mut c_void) {
    // SAFETY: by this function's contract.
    unsafe { las_call_at_end(builder, end, data) }
}

/// Runs a pipeline of LLVM's passes and `parser`'s. Also gives the first error. Without a module it only reads the text.
pub(in crate::edit) fn run_pipeline(
    module: Option<&Module>,
    machine: Option<&TargetMachine>,
    text: &str,
    parser: Parser,
) -> (PipelineEnd, String) {
    let (mut end, machine) = (PipelineEnd::Failed, machine.map_or(std::ptr::null_mut(), TargetMachine::raw));
    let problem = collect_text(|problem| {
        let text = Slice::new(text.as_bytes());
        // SAFETY: the machine is null or live.
        end = unsafe {
            las_run_pipeline(module.map(|module| module.handle), machine, text, &raw_parser(parser), problem)
        }
        .get();
    });
    (end, problem)
}
