//! What only the command needs: reading, verifying and writing a module that it owns.

use super::ffi::{Sink, Slice, c_api, collect_text, take_message};
use super::module::RawModule;
use super::{Context, Module};
use llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer;
use llvm_sys::core::*;

// SAFETY: see the contract in mod.rs.
unsafe extern "C" {
    safe fn las_initialize_targets();
    safe fn las_has_narrow_pointers(triple: Slice<u8>) -> bool;
    safe fn las_parse<'c>(
        context: Context<'c>,
        name: Slice<u8>,
        source: Slice<u8>,
        layout: Slice<u8>,
        problem: &mut Sink<u8>,
    ) -> Option<RawModule<'c>>;
}

/// A module in a context of its own. Neither is ever freed: that takes longer than the passes, and the command ends.
pub struct LoadedModule(#[allow(missing_docs)] pub Module<'static>);

impl LoadedModule {
    /// Reads text or bitcode. A module that states no data layout gets the one that `layout_of` has for its triple.
    /// An error starts with `name`.
    // Inlining keeps the references to every back end out of the library.
    #[inline]
    pub fn parse(name: &str, bytes: &[u8], layout_of: fn(&[u8]) -> Option<String>) -> Result<Self, String> {
        las_initialize_targets();
        let as_stated = Self::parse_with_layout(name, bytes, b"")?;
        let implied = as_stated.0.data_layout().is_empty().then(|| layout_of(as_stated.0.triple()));
        // The parser fills in alignments and address spaces from the layout, so it has to start again.
        implied.flatten().map_or(Ok(as_stated), |layout| Self::parse_with_layout(name, bytes, layout.as_bytes()))
    }

    fn parse_with_layout(name: &str, bytes: &[u8], layout: &[u8]) -> Result<Self, String> {
        let (context, mut module): (Context, _) = (c_api!(LLVMContextCreate()), None);
        let [name, bytes, layout] = [name.as_bytes(), bytes, layout].map(Slice::new);
        let problem = collect_text(|problem| module = las_parse(context, name, bytes, layout, problem));
        module.map(|module| Self(Module::new(module))).ok_or_else(|| problem.trim_end().into())
    }

    /// Whether the triple has pointers of less than 64 bits, and no layout says so.
    pub fn lacks_its_layout(&self) -> bool {
        self.0.data_layout().is_empty() && las_has_narrow_pointers(Slice::new(self.0.triple()))
    }

    /// Gives the verifier's complaints, if any.
    pub fn verify(&self) -> Result<(), String> {
        self.0.verify_on_this_thread(None)
    }

    /// The module as IR text.
    pub fn to_text(&self) -> Vec<u8> {
        // SAFETY: the module is live, and the message is ours.
        unsafe { take_message(LLVMPrintModuleToString(self.0.handle.raw())) }
    }

    /// The module as bitcode.
    pub fn to_bitcode(&self) -> Vec<u8> {
        // SAFETY: the module is live, and the buffer is copied before it is freed.
        unsafe {
            let buffer = LLVMWriteBitcodeToMemoryBuffer(self.0.handle.raw());
            let bytes =
                Slice::from_raw(LLVMGetBufferStart(buffer).cast::<u8>(), LLVMGetBufferSize(buffer)).get().to_vec();
            LLVMDisposeMemoryBuffer(buffer);
            bytes
        }
    }
}
