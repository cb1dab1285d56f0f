//! Chooses the LLVM to build for.

use std::env;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;

const SUPPORTED: RangeInclusive<u32> = 15..=22;

pub struct Llvm {
    config: PathBuf,
    pub major: u32,
    pub include_dir: PathBuf,
}

impl Llvm {
    pub fn ask(&self, flags: &[&str]) -> Result<String, String> {
        ask(&self.config, flags)
    }
}

/// Reads an environment variable that the build depends on. An empty one counts as unset.
pub fn variable(name: &str) -> Option<OsString> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var_os(name).filter(|value| !value.is_empty())
}

pub fn find() -> Result<Llvm, String> {
    let wanted = wanted_versions()?;
    let mut rejected = Vec::new();
    for group in candidates() {
        let usable = group.iter().filter_map(|config| inspect(config, &wanted).map_err(|why| rejected.push(why)).ok());
        // The first of the newest, as the PATH's order suggests.
        if let Some(llvm) = usable.min_by_key(|llvm| std::cmp::Reverse(llvm.major)) {
            return Ok(llvm);
        }
    }

    let (oldest, newest) = (wanted.start(), wanted.end());
    let needed = if oldest == newest { format!("LLVM {newest}") } else { format!("LLVM {oldest} to {newest}") };
    let found = if rejected.is_empty() { "no llvm-config on the PATH".into() } else { rejected.join("\n  ") };
    Err(format!(
        "llvm-addrspaces needs {needed} with its headers, and found:\n  {found}\n\
         Install one (`apt install llvm-{newest}-dev`, `brew install llvm@{newest}` or conda-forge's `llvmdev={newest}`) \
         and put its llvm-config on the PATH or in LLVM_CONFIG."
    ))
}

fn wanted_versions() -> Result<RangeInclusive<u32>, String> {
    let pinned: Vec<u32> = SUPPORTED.filter(|major| crate::feature(&format!("llvm{major}"))).collect();
    match pinned[..] {
        [] => Ok(SUPPORTED),
        [major] => Ok(major..=major),
        _ => Err(format!("the features of llvm-addrspaces pin several LLVM versions, {pinned:?}; choose one")),
    }
}

/// The `llvm-config` programs to try, in groups. A later group counts only if no earlier one has a usable LLVM.
fn candidates() -> Vec<Vec<PathBuf>> {
    if let Some(config) = variable("LLVM_CONFIG") {
        return vec![vec![config.into()]];
    }
    let prefixes = SUPPORTED
        .flat_map(|major| [0, 1].map(|minor| variable(&format!("LLVM_SYS_{major}{minor}_PREFIX"))))
        .flatten()
        .map(|prefix| Path::new(&prefix).join("bin").join("llvm-config"));
    let on_path = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .filter_map(|folder| folder.read_dir().ok())
        .flatten()
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("llvm-config")))
        .collect();
    vec![prefixes.collect(), on_path]
}

fn inspect(config: &Path, wanted: &RangeInclusive<u32>) -> Result<Llvm, String> {
    let version = ask(config, &["--version"])?;
    let found = format!("LLVM {version} at {}", config.display());
    let major = version.split('.').next().and_then(|major| major.parse().ok());
    let major = major.filter(|major| wanted.contains(major)).ok_or_else(|| found.clone())?;
    let include_dir = PathBuf::from(ask(config, &["--includedir"])?);
    if !include_dir.join("llvm/IR/Module.h").is_file() {
        return Err(format!("{found}, without headers"));
    }
    Ok(Llvm { config: config.into(), major, include_dir })
}

fn ask(config: &Path, flags: &[&str]) -> Result<String, String> {
    let name = config.display();
    let output =
        Command::new(config).args(flags).output().map_err(|error| format!("{name}, which does not run: {error}"))?;
    if !output.status.success() {
        return Err(format!("{name}, which fails: {}", String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}
