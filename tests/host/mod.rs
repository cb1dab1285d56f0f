//! Plays the compiler that embeds the library: it owns contexts and modules through LLVM's C API.

#![allow(dead_code, reason = "each test program uses a part")]

use llvm_addrspaces::{Error, Module, Report, ValueRef};
use llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use llvm_sys::{bit_reader, bit_writer, ir_reader, linker};
use std::ffi::{CStr, CString, c_char};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::ptr::null_mut;
use std::rc::Rc;

pub fn llvm_major() -> u32 {
    env!("LLVM_ADDRSPACES_MAJOR").parse().unwrap()
}

/// One of LLVM's programs. `LLVM_TEST_TOOLS` names their folder where the library's own LLVM has none that run here.
pub fn llvm_tool(name: &str) -> Command {
    let folder = std::env::var_os("LLVM_TEST_TOOLS").unwrap_or(env!("LLVM_ADDRSPACES_BINDIR").into());
    Command::new(Path::new(&folder).join(name))
}

/// Whether this LLVM has the back end of a module's triple. If not, says that `what` is skipped.
pub fn has_back_end(source: &str, what: &str) -> bool {
    let triple = source.lines().find(|line| line.starts_with("target triple")).expect("a triple");
    let answer = run_with_input(&mut llvm_tool("llc"), triple.as_bytes());
    if !answer.status.success() {
        // `eprintln` would be captured.
        let notice = format!("Skipped, as llc has no back end for {triple}: {what}\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    answer.status.success()
}

fn succeeded(output: Output) -> Result<Vec<u8>, String> {
    let problem = format!("{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    output.status.success().then_some(output.stdout).ok_or(problem)
}

pub fn run_with_input(command: &mut Command, input: &[u8]) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap_or_else(|error| panic!("cannot run {piped:?}: {error}"));
    // A program that fails early closes the pipe, and its status tells why.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

fn take_text(message: *mut c_char) -> String {
    // SAFETY: callers pass a message that LLVM has just given them.
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeMessage(message);
        text
    }
}

pub struct Context(LLVMContextRef);

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: each module holds on to its context, so none is left.
        unsafe { LLVMContextDispose(self.0) }
    }
}

impl Context {
    pub fn new() -> Rc<Self> {
        // SAFETY: it has no requirements.
        Rc::new(Self(unsafe { LLVMContextCreate() }))
    }

    pub fn discard_names(&self) {
        // SAFETY: the context is live.
        unsafe { LLVMContextSetDiscardValueNames(self.0, 1) }
    }

    /// Reads text or bitcode, which must be valid.
    pub fn parse(self: &Rc<Self>, source: impl AsRef<[u8]>) -> Ir {
        let (mut raw, mut message) = (null_mut(), null_mut());
        // SAFETY: the parser takes over the buffer.
        let failed =
            unsafe { ir_reader::LLVMParseIRInContext(self.0, buffer_of(source.as_ref()), &mut raw, &mut message) };
        assert!(failed == 0, "{}\n{}", take_text(message), String::from_utf8_lossy(source.as_ref()));
        let ir = Ir { raw, context: self.clone() };
        ir.verify();
        ir
    }

    pub fn load_lazily(self: &Rc<Self>, bitcode: &[u8]) -> Ir {
        let mut raw = null_mut();
        // SAFETY: the module takes over the buffer.
        assert_eq!(unsafe { bit_reader::LLVMGetBitcodeModuleInContext2(self.0, buffer_of(bitcode), &mut raw) }, 0);
        Ir { raw, context: self.clone() }
    }
}

fn buffer_of(bytes: &[u8]) -> LLVMMemoryBufferRef {
    // SAFETY: LLVM copies the bytes.
    unsafe { LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.as_ptr().cast(), bytes.len(), c"test".as_ptr()) }
}

pub struct Ir {
    pub raw: LLVMModuleRef,
    context: Rc<Context>,
}

impl Drop for Ir {
    fn drop(&mut self) {
        // SAFETY: the module is ours, or null.
        unsafe { LLVMDisposeModule(self.raw) }
    }
}

impl Clone for Ir {
    fn clone(&self) -> Self {
        // SAFETY: the module is live.
        Self { raw: unsafe { LLVMCloneModule(self.raw) }, context: self.context.clone() }
    }
}

impl Ir {
    /// In a context of its own.
    pub fn parse(source: impl AsRef<[u8]>) -> Self {
        Context::new().parse(source)
    }

    pub fn module(&self) -> Module<'_> {
        // SAFETY: the module is live, and stays on this thread.
        unsafe { Module::from_raw(self.raw) }
    }

    /// Also verifies the result.
    pub fn try_run(&self, pipeline: &str) -> Result<Report, Error> {
        let result = llvm_addrspaces::run_pipeline(&mut self.module(), pipeline);
        self.verify();
        result
    }

    /// Says whether the module changed.
    pub fn run(&self, pipeline: &str) -> bool {
        self.try_run(pipeline).unwrap_or_else(|error| panic!("{error}\n{}", self.text())).changed
    }

    pub fn verify(&self) {
        let mut message = null_mut();
        // SAFETY: the module is live.
        let broken =
            unsafe { LLVMVerifyModule(self.raw, LLVMVerifierFailureAction::LLVMReturnStatusAction, &mut message) };
        let message = take_text(message);
        assert!(broken == 0, "{message}\n{}", self.text());
    }

    /// Gives each function `null_pointer_is_valid`, so that no pass has to add it.
    pub fn keep_null_valid(&self) {
        let name = "null_pointer_is_valid";
        // SAFETY: all handles come from the live module.
        unsafe {
            let kind = LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len());
            let attribute = LLVMCreateEnumAttribute(LLVMGetModuleContext(self.raw), kind, 0);
            let mut function = LLVMGetFirstFunction(self.raw);
            while !function.is_null() {
                if LLVMIsDeclaration(function) == 0 {
                    LLVMAddAttributeAtIndex(function, llvm_sys::LLVMAttributeFunctionIndex, attribute);
                }
                function = LLVMGetNextFunction(function);
            }
        }
    }

    /// Without comments and blank lines.
    pub fn text(&self) -> String {
        // SAFETY: the module is live.
        let text = take_text(unsafe { LLVMPrintModuleToString(self.raw) });
        let lines = text.lines().map(|line| line.split("; preds = ").next().unwrap().trim_end());
        lines.filter(|line| !line.is_empty() && !line.starts_with(';')).flat_map(|line| [line, "\n"]).collect()
    }

    pub fn bitcode(&self) -> Vec<u8> {
        // SAFETY: the module is live, and the buffer is copied before it is freed.
        unsafe {
            let buffer = bit_writer::LLVMWriteBitcodeToMemoryBuffer(self.raw);
            let bytes =
                std::slice::from_raw_parts(LLVMGetBufferStart(buffer).cast(), LLVMGetBufferSize(buffer)).to_vec();
            LLVMDisposeMemoryBuffer(buffer);
            bytes
        }
    }

    /// What the program prints, under `lli` if this LLVM has one.
    pub fn output(&self) -> String {
        self.try_output().unwrap_or_else(|problem| panic!("{problem}\n{}", self.text()))
    }

    pub fn try_output(&self) -> Result<String, String> {
        let (text, mut lli) = (self.text(), llvm_tool("lli"));
        let run = |command: &mut Command| succeeded(run_with_input(command, text.as_bytes()));
        if Path::new(lli.get_program()).exists() {
            return Ok(String::from_utf8(run(lli.arg("-O0"))?).unwrap());
        }
        let folder = tempfile::tempdir().unwrap();
        let (object, program) = (folder.path().join("main.o"), folder.path().join("main"));
        run(llvm_tool("llc").args(["-O0", "-filetype=obj", "-relocation-model=pic", "-o"]).arg(&object))?;
        run(Command::new("cc").arg(&object).arg("-o").arg(&program))?;
        Ok(String::from_utf8(run(&mut Command::new(program))?).unwrap())
    }

    pub fn link(&self, mut other: Ir) {
        // SAFETY: the linker takes over the other module.
        assert_eq!(unsafe { linker::LLVMLinkModules2(self.raw, std::mem::replace(&mut other.raw, null_mut())) }, 0);
        self.verify();
    }

    pub fn function(&self, name: &str) -> ValueRef<'_> {
        // SAFETY: the module is live.
        unsafe { ValueRef::from_raw(LLVMGetNamedFunction(self.raw, CString::new(name).unwrap().as_ptr())) }
    }

    /// An argument or an instruction of a function.
    pub fn local(&self, function: &str, name: &str) -> ValueRef<'_> {
        let function = self.function(function).as_raw();
        // SAFETY: all handles come from the live function.
        unsafe {
            let list = |first: LLVMValueRef, next: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef| {
                std::iter::successors(Some(first), move |&one| (!one.is_null()).then(|| next(one)))
                    .filter(|one| !one.is_null())
            };
            let mut blocks = vec![null_mut(); LLVMCountBasicBlocks(function) as usize];
            LLVMGetBasicBlocks(function, blocks.as_mut_ptr());
            let instructions =
                blocks.into_iter().flat_map(|block| list(LLVMGetFirstInstruction(block), LLVMGetNextInstruction));
            let values = list(LLVMGetFirstParam(function), LLVMGetNextParam).chain(instructions);
            values
                .map(|value| ValueRef::from_raw(value))
                .find(|value| value.name() == name)
                .expect("a value of that name")
        }
    }
}
