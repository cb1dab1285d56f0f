//! Direct calls that change the address space of chosen values.

use super::{check_flags, on_module};
use crate::llvm::Value;
use crate::passes::moves::{Chooser, move_chosen_allocas, move_chosen_globals, move_chosen_params};
use crate::{AddressTaken, Error, Module, MoveOptions, propagate_addrspaces, propagate_julia_addrspaces};
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMBool, LLVMModuleRef, LLVMValueRef};
use std::ffi::{c_int, c_uint, c_void};

/// Chooses values: gives a positive number to move `Value`, and 0 to leave it. A negative one makes the call fail, with
/// the module untouched. It runs before anything changes, and must not change the module, throw or `longjmp`.
pub type LLVMAddrspacesPredicateFn = Option<unsafe extern "C" fn(Value: LLVMValueRef, Data: *mut c_void) -> c_int>;

/// Flag: leave the parameters of a function whose address is taken.
pub const LLVMAddrspacesSkipAddressTaken: c_uint = 8;

/// Flag: refuse to move the parameters of a function whose address is taken.
pub const LLVMAddrspacesRefuseAddressTaken: c_uint = 16;

type Mover = for<'c> fn(&Module<'c>, &MoveOptions, Chooser<'_, 'c>) -> Result<bool, Error>;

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
    mover(
        module,
        &options,
        &mut |value: Value| match predicate.map_or(1, |wanted| unsafe { wanted(value.raw(), data) }) {
            ..0 => Err(Error::invalid("the predicate gave up")),
            answer => Ok(answer > 0),
        },
    )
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

/// `LLVMAddrspacesMoveGlobals` for the pointer parameters of definitions. Direct calls are updated, and indirect ones
/// cannot be. `Flags` may be `LLVMAddrspacesSkipAddressTaken` or `LLVMAddrspacesRefuseAddressTaken`.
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
    let options = address_taken(Flags).map(|policy| MoveOptions::to(To).from(From).address_taken(policy));
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| run(move_chosen_params, module, options?, Predicate, Data)) }
}

fn address_taken(flags: c_uint) -> Result<AddressTaken, Error> {
    check_flags(flags, LLVMAddrspacesSkipAddressTaken | LLVMAddrspacesRefuseAddressTaken)?;
    match flags {
        0 => Ok(AddressTaken::Move),
        LLVMAddrspacesSkipAddressTaken => Ok(AddressTaken::Skip),
        LLVMAddrspacesRefuseAddressTaken => Ok(AddressTaken::Refuse),
        _ => Err(Error::invalid("the flags ask both to skip and to refuse functions whose address is taken")),
    }
}

/// Makes each access through a pointer in the spaces `First` to `Last`, that only ever comes from one other space, use
/// a pointer in that space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesPropagate(
    M: LLVMModuleRef,
    First: c_uint,
    Last: c_uint,
    Changed: *mut LLVMBool,
) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, |module| propagate_addrspaces(module, First..=Last)) }
}

/// `LLVMAddrspacesPropagate` for Julia's spaces 10 to 13.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn LLVMAddrspacesPropagateJulia(M: LLVMModuleRef, Changed: *mut LLVMBool) -> LLVMErrorRef {
    // SAFETY: the header asks for null or valid arguments.
    unsafe { on_module(M, Changed, propagate_julia_addrspaces) }
}
