//! What LLVM's headers say about the LLVM that they belong to.

use std::fs;
use std::path::PathBuf;

pub struct Headers {
    /// LLVM's build tree keeps the generated headers apart from the others, so there may be several.
    pub folders: Vec<PathBuf>,
    pub major: u32,
    /// The machine that this LLVM runs on.
    pub triple: String,
    /// Whether classes have the extra fields that come with assertions.
    pub has_abi_checks: bool,
}

impl Headers {
    pub fn read(folders: Vec<PathBuf>) -> Result<Self, String> {
        let locate = |name: &str| {
            let found = folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
            found.ok_or_else(|| format!("without the header {name}"))
        };
        let defined = |name: &str, macro_name: &str| {
            let path = locate(name)?;
            println!("cargo::rerun-if-changed={}", path.display());
            let text = fs::read_to_string(&path).map_err(|error| format!("whose {name} cannot be read: {error}"))?;
            let definition = format!("#define {macro_name} ");
            let value = text.lines().find_map(|line| line.strip_prefix(&definition));
            value
                .map(|value| value.trim().trim_matches('"').to_owned())
                .ok_or(format!("whose {name} lacks {macro_name}"))
        };
        locate("llvm/IR/Module.h")?;
        let major = defined("llvm/Config/llvm-config.h", "LLVM_VERSION_MAJOR")?;
        Ok(Self {
            major: major.parse().map_err(|_| format!("whose version, {major}, is no number"))?,
            triple: defined("llvm/Config/llvm-config.h", "LLVM_HOST_TRIPLE")?,
            has_abi_checks: defined("llvm/Config/abi-breaking.h", "LLVM_ENABLE_ABI_BREAKING_CHECKS")? != "0",
            folders,
        })
    }

    /// Whether this LLVM's libraries can be linked into a program for Rust's `target`.
    pub fn runs_on(&self, target: &str) -> bool {
        platform(&self.triple) == platform(target)
    }
}

/// The processor and the system, without the differences between LLVM's spelling and Rust's.
fn platform(triple: &str) -> (&str, Vec<&'static str>) {
    const SYSTEMS: [&str; 10] =
        ["linux", "musl", "android", "gnux32", "apple", "windows", "msvc", "freebsd", "netbsd", "openbsd"];
    let processor = match triple.split('-').next().unwrap_or_default() {
        "amd64" => "x86_64",
        "arm64" => "aarch64",
        "i386" | "i486" | "i586" => "i686",
        "riscv64gc" => "riscv64",
        other if other.starts_with("arm") || other.starts_with("thumb") => "arm",
        other => other,
    };
    let spelled = triple.replace("mingw", "windows");
    (processor, SYSTEMS.into_iter().filter(|system| spelled.contains(system)).collect())
}
