//! Direct calls that change the address space of chosen values.

use super::{check_flags, on_module};
use crate::llvm::Value;
use crate::passes::moves::{
    Mover, move_chosen_allocas, move_chosen_functions, move_chosen_globals, move_chosen_params,
};
use crate::{AddressTaken, Error, Module, MoveOptions};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef, LLVMValueRef};
use std::ffi::{c_int, c_uint, c_void};

/// Chooses values: gives a positive number to move `Value`, and 0 to leave it. A negative one makes the call fail, with
/// the module untouched. It runs before anything changes, and must not change the module, throw or `longjmp`.
pub type LLVMAddrspacesPredicateFn = Option<unsafe extern "C" fn(Value: LLVMValueRef, Data: *mut c_void) -> c_int>;

/// Gives the new address space of `Value`, or its old one to leave it. A number above 16777215 makes the call fail, with
/// the module untouched. It runs before anything changes, and must not change the module, throw or `longjmp`.
pub type LLVMAddrspacesNewSpaceFn = Option<unsafe extern "C" fn(Value: LLVMValueRef, Data: *mut c_void) -> c_uint>;

/// Flag: leave the parameters of a function whose address is taken.
pub const LLVMAddrspacesSkipAddressTaken: c_uint = 8;

/// Flag: refuse to move the parameters of a function whose address is taken.
pub const LLVMAddrspacesRefuseAddressTaken: c_uint = 16;

/// Flag: move the parameters of a function whose address is taken, and give its indirect callers no wrapper.
pub const LLVMAddrspacesMoveAddressTaken: c_uint = 32768;

/// Flag: offer the parameters of declarations too, apart from those of intrinsics.
pub const LLVMAddrspacesMoveDeclarations: c_uint = 2048;

/// # Safety
///
/// `predicate` is null, or may be called with `data` and a value of the module.
unsafe fn run(
    mover: Mover,
    module: &Module,
    options: MoveOptions,
    predicate: LLVMAddrspacesPredicateFn,
    data: *mut c_void,
) -> Result<bool, Error> {
    // SAFETY: by this function's contract.
    let ask = |value: Value| predicate.map_or(1, |wanted| unsafe { wanted(value.raw(), data) });
    mover(module, &options, &mut |value| match ask(value) {
        ..0 => Err(Error::invalid("the predicate gave up")),
        answer => options.destination_if(answer > 0),
    })
}

/// # Safety
///
/// `new_space` is null, or may be called with `data` and a value of the module.
unsafe fn run_with_spaces(
    mover: Mover,
    module: &Module,
    options: MoveOptions,
    new_space: LLVMAddrspacesNewSpaceFn,
    data: *mut c_void,
) -> Result<bool, Error> {
    let new_space = new_space.ok_or_else(|| Error::invalid("the argument NewSpace is null"))?;
    // SAFETY: by this function's contract.
    mover(module, &options, &mut |value| Ok(Some(unsafe { new_space(value.raw(), data) })))
}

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
    let options = check_flags(Flags, 0).map(|()| MoveOptions::to(To).from(From));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| run(move_chosen_globals, module, options?, Predicate, Data)) }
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
    let options = check_flags(Flags, 0).map(|()| MoveOptions::to(To).from(From));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| run(move_chosen_allocas, module, options?, Predicate, Data)) }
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
    let options = check_flags(Flags, 0).map(|()| MoveOptions::to(To).from(From));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| run(move_chosen_functions, module, options?, Predicate, Data)) }
}

/// `LLVMAddrspacesMoveGlobals` for the pointer parameters of definitions. Direct calls are updated, and other uses get
/// a wrapper with the old signature. `Flags` may be `LLVMAddrspacesMoveDeclarations`, and one of
/// `LLVMAddrspacesMoveAddressTaken`, `LLVMAddrspacesSkipAddressTaken` and `LLVMAddrspacesRefuseAddressTaken`.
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
    let options = for_params(MoveOptions::to(To).from(From), Flags);
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| run(move_chosen_params, module, options?, Predicate, Data)) }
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
    let options = check_flags(Flags, 0).map(|()| MoveOptions::default().from(From));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| run_with_spaces(move_chosen_globals, module, options?, NewSpace, Data)) }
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
    let options = check_flags(Flags, 0).map(|()| MoveOptions::default().from(From));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| run_with_spaces(move_chosen_allocas, module, options?, NewSpace, Data)) }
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
    let options = for_params(MoveOptions::default().from(From), Flags);
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| run_with_spaces(move_chosen_params, module, options?, NewSpace, Data)) }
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
    let options = check_flags(Flags, 0).map(|()| MoveOptions::default().from(From));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| run_with_spaces(move_chosen_functions, module, options?, NewSpace, Data)) }
}

fn for_params(options: MoveOptions, flags: c_uint) -> Result<MoveOptions, Error> {
    let choices = LLVMAddrspacesMoveAddressTaken | LLVMAddrspacesSkipAddressTaken | LLVMAddrspacesRefuseAddressTaken;
    check_flags(flags, choices | LLVMAddrspacesMoveDeclarations)?;
    let address_taken = match flags & choices {
        0 => AddressTaken::Wrap,
        LLVMAddrspacesMoveAddressTaken => AddressTaken::Move,
        LLVMAddrspacesSkipAddressTaken => AddressTaken::Skip,
        LLVMAddrspacesRefuseAddressTaken => AddressTaken::Refuse,
        _ => return Err(Error::invalid("the flags ask for two ways to treat a function whose address is taken")),
    };
    Ok(options.address_taken(address_taken).declarations(flags & LLVMAddrspacesMoveDeclarations != 0))
}
