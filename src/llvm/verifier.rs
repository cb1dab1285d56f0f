//! LLVM's verifier.

use super::ffi::{Sink, collect_text};
use super::module::RawModule;
use super::{Function, Module};
use std::thread;

/// The verifier recurses over types, constants and metadata. Only the part of this that it needs is ever touched.
const ROOMY_STACK: usize = 256 << 20;

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_verify(module: RawModule, function: Option<Function>, complaints: &mut Sink<u8>);
}

/// What to verify, lent to another thread.
struct Loan<'c>(RawModule<'c>, Option<Function<'c>>);

// SAFETY: the lender waits until the other thread has ended.
unsafe impl Send for Loan<'_> {}

impl Loan<'_> {
    fn verify(self) -> Result<(), String> {
        let complaints = collect_text(|complaints| las_verify(self.0, self.1, complaints));
        if complaints.is_empty() { Ok(()) } else { Err(complaints.trim_end().into()) }
    }
}

impl<'c> Module<'c> {
    /// Gives the verifier's complaints about the module, or about one definition. The caller's stack may be small.
    pub(crate) fn verify(&self, only: Option<Function<'c>>) -> Result<(), String> {
        let loan = Loan(self.handle, only);
        let verdict = thread::scope(|scope| {
            let verifier = thread::Builder::new().stack_size(ROOMY_STACK).spawn_scoped(scope, || loan.verify());
            verifier.ok()?.join().ok()
        });
        verdict.unwrap_or_else(|| self.verify_on_this_thread(only))
    }

    pub(super) fn verify_on_this_thread(&self, only: Option<Function<'c>>) -> Result<(), String> {
        Loan(self.handle, only).verify()
    }
}
