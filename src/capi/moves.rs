//! Direct calls that change the address space of chosen values.

use super::callbacks::{LLVMAddrspacesNewSpaceFn, LLVMAddrspacesPredicateFn, chooser_of};
use super::{check_flags, on_module};
use crate::Destination;
use crate::llvm::Value;
use crate::passes::moves::{ALLOCAS, FUNCTIONS, GLOBALS, Mover, PARAMS};
use crate::{AddressTaken, Error, MoveOptions};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef};
use std::ffi::{c_uint, c_void};

/// Flag: leave the parameters of a function whose address is taken.
pub const LLVMAddrspacesSkipAddressTaken: c_uint = 8;

/// Flag: refuse to move the parameters of a function whose address is taken.
pub const LLVMAddrspacesRefuseAddressTaken: c_uint = 16;

/// Flag: offer the parameters of declarations too, apart from those of intrinsics.
pub const LLVMAddrspacesMoveDeclarations: c_uint = 2048;

/// Moves the global variables that `Predicate` picks from space `From` to `To`. Their users see a cast back.
///
/// A null `Predicate` picks all. The `llvm.*` variables never move. `Data` stays the caller's. `Flags` must be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesMoveGlobals(
    M: LLVMModuleRef,
    From: c_uint,
    To: c_uint,
    Predicate: LLVMAddrspacesPredicateFn,
    Data: *mut c_void,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    let options = without_flags(Flags).map(|options| options.destination(To));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { run(GLOBALS, M, From, options, chooser_of(Predicate, None, Data), Changed) }
}

/// `LLVMAddrspacesMoveGlobals` for allocas.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesMoveAllocas(
    M: LLVMModuleRef,
    From: c_uint,
    To: c_uint,
    Predicate: LLVMAddrspacesPredicateFn,
    Data: *mut c_void,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    let options = without_flags(Flags).map(|options| options.destination(To));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { run(ALLOCAS, M, From, options, chooser_of(Predicate, None, Data), Changed) }
}

/// `LLVMAddrspacesMoveGlobals` for functions, apart from intrinsics. Aliases follow, and calls need no cast.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesMoveFunctions(
    M: LLVMModuleRef,
    From: c_uint,
    To: c_uint,
    Predicate: LLVMAddrspacesPredicateFn,
    Data: *mut c_void,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    let options = without_flags(Flags).map(|options| options.destination(To));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { run(FUNCTIONS, M, From, options, chooser_of(Predicate, None, Data), Changed) }
}

/// `LLVMAddrspacesMoveGlobals` for the pointer parameters of definitions. Direct calls are updated, and other uses get
/// a wrapper with the old signature. `Flags` may be `LLVMAddrspacesMoveDeclarations`, and one of
/// `LLVMAddrspacesSkipAddressTaken` and `LLVMAddrspacesRefuseAddressTaken`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesMoveParams(
    M: LLVMModuleRef,
    From: c_uint,
    To: c_uint,
    Predicate: LLVMAddrspacesPredicateFn,
    Data: *mut c_void,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    let options = of_params(Flags).map(|options| options.destination(To));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { run(PARAMS, M, From, options, chooser_of(Predicate, None, Data), Changed) }
}

/// `LLVMAddrspacesMoveGlobals`, where `NewSpace` gives each value a space of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesMoveGlobalsTo(
    M: LLVMModuleRef,
    From: c_uint,
    NewSpace: LLVMAddrspacesNewSpaceFn,
    Data: *mut c_void,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    let options = without_flags(Flags).and_then(|options| NewSpace.map(|_| options).ok_or_else(no_new_space));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { run(GLOBALS, M, From, options, chooser_of(None, NewSpace, Data), Changed) }
}

/// `LLVMAddrspacesMoveAllocas`, where `NewSpace` gives each value a space of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesMoveAllocasTo(
    M: LLVMModuleRef,
    From: c_uint,
    NewSpace: LLVMAddrspacesNewSpaceFn,
    Data: *mut c_void,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    let options = without_flags(Flags).and_then(|options| NewSpace.map(|_| options).ok_or_else(no_new_space));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { run(ALLOCAS, M, From, options, chooser_of(None, NewSpace, Data), Changed) }
}

/// `LLVMAddrspacesMoveParams`, where `NewSpace` gives each value a space of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesMoveParamsTo(
    M: LLVMModuleRef,
    From: c_uint,
    NewSpace: LLVMAddrspacesNewSpaceFn,
    Data: *mut c_void,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    let options = of_params(Flags).and_then(|options| NewSpace.map(|_| options).ok_or_else(no_new_space));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { run(PARAMS, M, From, options, chooser_of(None, NewSpace, Data), Changed) }
}

/// `LLVMAddrspacesMoveFunctions`, where `NewSpace` gives each value a space of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesMoveFunctionsTo(
    M: LLVMModuleRef,
    From: c_uint,
    NewSpace: LLVMAddrspacesNewSpaceFn,
    Data: *mut c_void,
    Flags: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    let options = without_flags(Flags).and_then(|options| NewSpace.map(|_| options).ok_or_else(no_new_space));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { run(FUNCTIONS, M, From, options, chooser_of(None, NewSpace, Data), Changed) }
}

fn no_new_space() -> Error {
    Error::invalid("the argument NewSpace is null")
}

fn without_flags(flags: c_uint) -> Result<MoveOptions, Error> {
    check_flags(flags, 0).map(|()| MoveOptions::default())
}

fn of_params(flags: c_uint) -> Result<MoveOptions, Error> {
    let choices = LLVMAddrspacesSkipAddressTaken | LLVMAddrspacesRefuseAddressTaken;
    check_flags(flags, choices | LLVMAddrspacesMoveDeclarations)?;
    let address_taken = match flags & choices {
        0 => AddressTaken::Wrap,
        LLVMAddrspacesSkipAddressTaken => AddressTaken::Skip,
        LLVMAddrspacesRefuseAddressTaken => AddressTaken::Refuse,
        _ => return Err(Error::invalid("the flags ask for two ways to treat a function whose address is taken")),
    };
    Ok(MoveOptions::default().address_taken(address_taken).declarations(flags & LLVMAddrspacesMoveDeclarations != 0))
}

/// # Safety
///
/// As for `on_module`.
unsafe fn run(
    mover: Mover,
    module: LLVMModuleRef,
    from: c_uint,
    options: Result<MoveOptions, Error>,
    mut chooser: impl Fn(Value) -> Result<Destination, Error>,
    changed: *mut LLVMBool,
) -> LLVMErrorRef {
    // SAFETY: by this function's contract.
    unsafe {
        on_module(module, changed, |module| Ok(mover.with_chooser(module, &options?.from(from), &mut chooser)?.changed))
    }
}
