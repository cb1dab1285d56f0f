//! Adds the passes to LLVM's pass managers.

use super::callbacks::{LLVMAddrspacesRemapFn, map_of};
use super::remove::options_from;
use super::strings::c_string;
use super::{guarded, guarded_void, non_null, text_of};
use crate::Error;
use crate::llvm::pass_manager::{Action, Manager, Pass, call_at_end, register_parser};
use crate::passes::remove::removing;
use crate::pipeline::{host_parser, single_pass};
use crate::{RemoveOptions, remove_addrspaces_with};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMPassManagerRef};
use std::ffi::{c_char, c_uint, c_void};
use std::sync::Arc;

/// Frees the `Data` of a map. It must not throw or `longjmp`.
pub type LLVMAddrspacesDisposeFn = Option<unsafe extern "C" fn(Data: *mut c_void)>;

/// Takes the reason why a pass has failed, which is valid until it returns. It must not throw or `longjmp`.
pub type LLVMAddrspacesErrorFn = Option<unsafe extern "C" fn(Message: *const c_char, Data: *mut c_void)>;

const CUSTOM_PASS: &str = "remap-addrspaces";

/// Calls the caller's `Dispose` when dropped.
struct OwnedData {
    data: *mut c_void,
    dispose: LLVMAddrspacesDisposeFn,
}

// SAFETY: the data goes wherever the caller takes its pass managers, and we only hand it back.
unsafe impl Send for OwnedData {}
// SAFETY: as for `Send`.
unsafe impl Sync for OwnedData {}

impl Drop for OwnedData {
    fn drop(&mut self) {
        if let Some(dispose) = self.dispose {
            // SAFETY: the caller gave us the two to be used so, once.
            unsafe { dispose(self.data) }
        }
    }
}

/// Gives a maker of passes that share the caller's map, and own its data together.
///
/// # Safety
///
/// `remap` may be called with the data until that is disposed of.
unsafe fn custom_passes(
    remap: LLVMAddrspacesRemapFn,
    owned: OwnedData,
    options: RemoveOptions,
) -> Result<impl Fn(&str) -> Pass + use<>, Error> {
    // SAFETY: by this function's contract; each closure below keeps `owned` alive.
    let (map, owned) = (unsafe { map_of(remap, owned.data) }?, Arc::new(owned));
    Ok(move |name: &str| {
        let (owned, options) = (Arc::clone(&owned), options.clone());
        let pass = removing(options, move |module, options| {
            let _alive = &owned;
            remove_addrspaces_with(module, map, options)
        });
        pass.into_pass(name)
    })
}

/// # Safety
///
/// `manager` is null or a live pass manager of that kind.
pub(super) unsafe fn add(kind: Manager, manager: *mut c_void, pass: Pass) -> Result<(), Error> {
    let manager = non_null(manager, "for the pass manager")?;
    if matches!((kind, &pass.action), (Manager::Function | Manager::LegacyFunction, Action::OnModule(_))) {
        return Err(Error::invalid(format!("{} is not a function pass", pass.text)));
    }
    // SAFETY: by this function's contract, and the check above.
    unsafe { pass.add_to(kind, manager) };
    Ok(())
}

/// # Safety
///
/// `builder` is null or a live `llvm::PassBuilder`.
pub(super) unsafe fn register(builder: *mut c_void, answers_to_julia_names: bool) {
    guarded_void(|| {
        // SAFETY: by this function's contract.
        unsafe { register_parser(non_null(builder, "PassBuilder")?, host_parser(answers_to_julia_names)) };
        Ok(())
    });
}

/// Teaches an `llvm::PassBuilder *` the names of this library's passes, such as "remove-julia-addrspaces".
///
/// A pass that refuses raises an error diagnostic on the context, in every kind of pass manager. This function has no
/// result, so it writes a problem to standard error and registers nothing. A bad option in a pipeline goes there too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRegisterPasses(PassBuilder: *mut c_void) {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { register(PassBuilder, false) }
}

/// `LLVMAddrspacesRegisterPasses`, and also Julia's names "RemoveJuliaAddrspaces", "RemoveAddrspaces", "RemoveNI" and
/// "PropagateJuliaAddrspaces". The first to register a name gets it, so call this ahead of Julia's own hook.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRegisterPassesWithJuliaNames(PassBuilder: *mut c_void) {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { register(PassBuilder, true) }
}

/// `LLVMAddrspacesRegisterPasses`, with Julia's names if `JuliaNames` is set. A pass that fails calls `Handler`, and
/// raises no diagnostic. The pipeline then goes on. `Data` must live as long as any of the passes may run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRegisterPassesWithHandler(
    PassBuilder: *mut c_void,
    JuliaNames: LLVMBool,
    Handler: LLVMAddrspacesErrorFn,
    Data: *mut c_void,
) -> LLVMErrorRef {
    guarded(|| {
        let handler = Handler.ok_or_else(|| Error::invalid("the argument Handler is null"))?;
        // SAFETY: the header asks for a handler that may be called with `Data`.
        let report = move |message: &str| unsafe { handler(c_string(message).as_ptr(), Data) };
        let parse = host_parser(JuliaNames != 0);
        let parser =
            move |text: &str, in_function| Some(Pass { handler: Some(Box::new(report)), ..parse(text, in_function)? });
        // SAFETY: the header asks for null or valid arguments.
        unsafe { register_parser(non_null(PassBuilder, "PassBuilder")?, Box::new(parser)) };
        Ok(())
    })
}

/// Adds one of this library's passes, written as in a pipeline, to a legacy module pass manager.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesAddLegacyPass(PM: LLVMPassManagerRef, Pass: *const c_char) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    guarded(|| unsafe { add(Manager::Legacy, PM.cast(), single_pass(text_of(Pass, "Pass")?)?) })
}

/// Adds one of this library's function passes, written as in a pipeline, to a legacy function pass manager.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesAddLegacyFunctionPass(
    FPM: LLVMPassManagerRef,
    Pass: *const c_char,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    guarded(|| unsafe { add(Manager::LegacyFunction, FPM.cast(), single_pass(text_of(Pass, "Pass")?)?) })
}

/// Adds one of this library's passes, written as in a pipeline, to an `llvm::ModulePassManager *`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesAddModulePass(MPM: *mut c_void, Pass: *const c_char) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    guarded(|| unsafe { add(Manager::Module, MPM, single_pass(text_of(Pass, "Pass")?)?) })
}

/// Adds one of this library's function passes, written as in a pipeline, to an `llvm::FunctionPassManager *`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesAddFunctionPass(FPM: *mut c_void, Pass: *const c_char) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    guarded(|| unsafe { add(Manager::Function, FPM, single_pass(text_of(Pass, "Pass")?)?) })
}

/// Adds `LLVMAddrspacesRemove` with a custom map to a legacy module pass manager.
///
/// `Data` must live until the pass is destroyed with its manager. Then `Dispose`, unless null, is called on it, once.
/// On an error that happens before this function returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesAddLegacyRemapPass(
    PM: LLVMPassManagerRef,
    Remap: LLVMAddrspacesRemapFn,
    Data: *mut c_void,
    Dispose: LLVMAddrspacesDisposeFn,
    Flags: c_uint,
) -> LLVMErrorRef {
    let owned = OwnedData { data: Data, dispose: Dispose };
    // SAFETY: the header asks for null or valid arguments.
    guarded(|| unsafe {
        add(Manager::Legacy, PM.cast(), custom_passes(Remap, owned, options_from(Flags)?)?(CUSTOM_PASS))
    })
}

/// `LLVMAddrspacesAddLegacyRemapPass` with options as text, such as "force;threads=1".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesAddLegacyRemapPassWithOptions(
    PM: LLVMPassManagerRef,
    Remap: LLVMAddrspacesRemapFn,
    Data: *mut c_void,
    Dispose: LLVMAddrspacesDisposeFn,
    Options: *const c_char,
) -> LLVMErrorRef {
    let owned = OwnedData { data: Data, dispose: Dispose };
    // SAFETY: the header asks for null or valid arguments.
    guarded(|| unsafe {
        add(
            Manager::Legacy,
            PM.cast(),
            custom_passes(Remap, owned, text_of(Options, "Options")?.parse()?)?(CUSTOM_PASS),
        )
    })
}

/// `LLVMAddrspacesAddLegacyRemapPass` for an `llvm::ModulePassManager *`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesAddModuleRemapPass(
    MPM: *mut c_void,
    Remap: LLVMAddrspacesRemapFn,
    Data: *mut c_void,
    Dispose: LLVMAddrspacesDisposeFn,
    Flags: c_uint,
) -> LLVMErrorRef {
    let owned = OwnedData { data: Data, dispose: Dispose };
    // SAFETY: the header asks for null or valid arguments.
    guarded(|| unsafe { add(Manager::Module, MPM, custom_passes(Remap, owned, options_from(Flags)?)?(CUSTOM_PASS)) })
}

/// Teaches an `llvm::PassBuilder *` a pass called `Name`, which is `LLVMAddrspacesRemove` with a custom map.
///
/// `Name` is copied. `Data` must live until the builder and all passes that it made are destroyed.
/// Then `Dispose`, unless null, is called on it, once. On an error that happens before this function returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesRegisterRemapPass(
    PassBuilder: *mut c_void,
    Name: *const c_char,
    Remap: LLVMAddrspacesRemapFn,
    Data: *mut c_void,
    Dispose: LLVMAddrspacesDisposeFn,
    Flags: c_uint,
) -> LLVMErrorRef {
    let owned = OwnedData { data: Data, dispose: Dispose };
    // SAFETY: the header asks for null or valid arguments.
    guarded(|| unsafe {
        let (name, make) = (text_of(Name, "Name")?.to_owned(), custom_passes(Remap, owned, options_from(Flags)?)?);
        let parser = move |text: &str, in_function: bool| (text == name && !in_function).then(|| make(text));
        register_parser(non_null(PassBuilder, "PassBuilder")?, Box::new(parser));
        Ok(())
    })
}

/// Has `End` called on `Data`, once, when an `llvm::PassBuilder *` is destroyed.
///
/// No frame of Rust's is on the stack then, so `End` may `longjmp`, as a Julia exception does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesCallAtBuilderEnd(
    PassBuilder: *mut c_void,
    End: LLVMAddrspacesDisposeFn,
    Data: *mut c_void,
) -> LLVMErrorRef {
    guarded(|| {
        let end = End.ok_or_else(|| Error::invalid("the argument End is null"))?;
        // SAFETY: the header asks for null or valid arguments.
        unsafe { call_at_end(non_null(PassBuilder, "PassBuilder")?, end, Data) };
        Ok(())
    })
}
