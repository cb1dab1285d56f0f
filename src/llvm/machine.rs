//! Target machines, which LLVM's own passes consult.

use super::ffi::{Slice, take_message};
use super::host::Library;
use llvm_sys::target::{LLVMCopyStringRepOfTargetData, LLVMDisposeTargetData};
use llvm_sys::target_machine::*;
use std::ffi::CString;
use std::ptr::{NonNull, null_mut};
use std::sync::Once;

// SAFETY: `las_is_ready` takes a registered target.
unsafe extern "C" {
    fn las_is_ready(target: LLVMTargetRef) -> bool;
    safe fn las_back_ends() -> Slice<'static, u8>;
}

/// A target machine of the host's, or one that was made for a module.
pub struct TargetMachine {
    raw: NonNull<LLVMOpaqueTargetMachine>,
    is_owned: bool,
}

impl TargetMachine {
    /// # Safety
    ///
    /// `machine` is null, or outlives the result.
    pub unsafe fn borrowed(machine: LLVMTargetMachineRef) -> Option<Self> {
        NonNull::new(machine).map(|raw| Self { raw, is_owned: false })
    }

    /// The machine with the default processor, if this LLVM has a back end for `triple`.
    pub fn for_triple(triple: &[u8]) -> Option<Self> {
        let triple = CString::new(triple).ok().filter(|triple| !triple.is_empty())?;
        let create = || {
            let (mut target, none) = (null_mut(), c"".as_ptr());
            let (level, relocation) = (LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault, LLVMRelocMode::LLVMRelocDefault);
            // SAFETY: the strings are C strings. LLVM can make a machine once the back end's last part is registered.
            let raw = unsafe {
                if LLVMGetTargetFromTriple(triple.as_ptr(), &mut target, null_mut()) != 0 || !las_is_ready(target) {
                    return None;
                }
                let model = LLVMCodeModel::LLVMCodeModelDefault;
                LLVMCreateTargetMachine(target, triple.as_ptr(), none, none, level, relocation, model)
            };
            NonNull::new(raw).map(|raw| Self { raw, is_owned: true })
        };
        create().or_else(|| {
            register_back_ends();
            create()
        })
    }

    pub(super) fn raw(&self) -> LLVMTargetMachineRef {
        self.raw.as_ptr()
    }

    pub fn triple(&self) -> Vec<u8> {
        // SAFETY: the machine is live, and the text is ours.
        unsafe { take_message(LLVMGetTargetMachineTriple(self.raw())) }
    }

    pub fn data_layout(&self) -> Vec<u8> {
        // SAFETY: the machine is live, and the layout and its text are ours.
        unsafe {
            let layout = LLVMCreateTargetDataLayout(self.raw());
            let text = take_message(LLVMCopyStringRepOfTargetData(layout));
            LLVMDisposeTargetData(layout);
            text
        }
    }
}

impl Drop for TargetMachine {
    fn drop(&mut self) {
        if self.is_owned {
            // SAFETY: `for_triple` made the machine, and nothing else owns it.
            unsafe { LLVMDisposeTargetMachine(self.raw()) }
        }
    }
}

/// Registers the back ends of a shared libLLVM. They are found by name, because the host's library may have fewer than
/// its headers list, and because a reference would bring all of them into a host that links LLVM statically.
fn register_back_ends() {
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| {
        for back_end in String::from_utf8_lossy(las_back_ends().get()).split_whitespace() {
            for part in ["TargetInfo", "Target", "TargetMC"] {
                let name = CString::new(format!("LLVMInitialize{back_end}{part}")).unwrap_or_default();
                if let Some(address) = Library::own().symbol(&name) {
                    // SAFETY: that is the signature of these functions, which may be called more than once.
                    unsafe { std::mem::transmute::<usize, unsafe extern "C" fn()>(address)() }
                }
            }
        }
    });
}
