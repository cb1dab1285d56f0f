//! What LLVM's own passes take for granted, and crash without. A test runs them all to keep these lists complete.

use crate::Error;
use crate::llvm::{TargetMachine, version};

const NEED_A_MACHINE: &str = "atomic-expand codegenprepare complex-deinterleaving dfsan dwarf-eh-prepare expand-fp \
    expand-ir-insts expand-large-div-rem expand-large-fp-convert expand-memcmp indirectbr-expand interleaved-access \
    interleaved-load-combine msan safe-stack select-optimize stack-protector typepromotion";

/// This one finds the flat address space through the target machine alone.
const IDLE_WITHOUT_A_MACHINE: &str = "infer-address-spaces";

/// These work on machine code, which only a code generator has.
const NEED_MACHINE_CODE: [&str; 2] = ["machine-function", "free-machine-function"];

/// Analyses of the module, each with the function passes that expect it to be there.
const EXPECTED_ANALYSES: [(Option<&str>, &str); 3] = [
    (Some("profile-summary"), "chr codegenprepare select-optimize"),
    (version::COLLECTOR_ANALYSIS, "gc-lowering"),
    (version::LIBCALL_ANALYSIS, "atomic-expand dwarf-eh-prepare expand-ir-insts safe-stack stack-protector"),
];

/// The names of LLVM's passes in one pipeline.
pub struct LlvmPasses<'a>(pub Vec<&'a str>);

impl LlvmPasses<'_> {
    fn first_among(&self, names: &str) -> Option<&str> {
        self.0.iter().copied().find(|pass| names.split(' ').any(|name| name == *pass))
    }

    /// The text to put ahead of the pipeline.
    pub fn preamble(&self) -> Result<String, Error> {
        if let Some(pass) = self.0.iter().find(|pass| NEED_MACHINE_CODE.contains(pass)) {
            return Err(Error::invalid(format!("{pass} works on machine code; run it in `llc`")));
        }
        let expected = EXPECTED_ANALYSES.iter().filter(|(_, passes)| self.first_among(passes).is_some());
        Ok(expected.filter_map(|(analysis, _)| Some(format!("require<{}>,", (*analysis)?))).collect())
    }

    /// The target machine for a module's triple, if there are any such passes and this LLVM has the back end.
    pub fn machine(&self, triple: &[u8]) -> Result<Option<TargetMachine>, Error> {
        if self.0.is_empty() {
            return Ok(None);
        }
        if let Some(machine) = TargetMachine::for_triple(triple) {
            return Ok(Some(machine));
        }
        let cause = match String::from_utf8_lossy(triple) {
            triple if triple.is_empty() => "the module has no `target triple`".into(),
            triple => format!("this LLVM has no back end registered for '{triple}'"),
        };
        if let Some(pass) = self.first_among(NEED_A_MACHINE) {
            return Err(Error::invalid(format!("{pass} needs a target machine, and {cause}")));
        }
        if self.0.contains(&IDLE_WITHOUT_A_MACHINE) {
            eprintln!("warning: {IDLE_WITHOUT_A_MACHINE} does nothing without a target machine, and {cause}");
        }
        Ok(None)
    }
}
