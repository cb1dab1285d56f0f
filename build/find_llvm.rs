//! Chooses the LLVM to build for.

use crate::cargo::{self, variable};
use crate::headers::Headers;
use crate::llvm_config::LlvmConfig;
use std::env;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const SUPPORTED: RangeInclusive<u32> = 15..=23;

/// The newest version that the usual package managers have.
const NEWEST_PACKAGED: u32 = 22;

pub struct Llvm {
    pub headers: Headers,
    /// None if the headers were named directly.
    pub config: Option<LlvmConfig>,
}

pub fn find() -> Result<Llvm, String> {
    let wanted = wanted_versions()?;
    let (oldest, newest) = (*wanted.start(), *wanted.end());
    let needed = if oldest == newest { format!("LLVM {newest}") } else { format!("LLVM {oldest} to {newest}") };
    let needs = format!("llvm-addrspaces needs {needed} with its headers");

    if let Some(folders) = cargo::paths("LLVM_ADDRSPACES_INCLUDE_DIR") {
        let named = folders.iter().map(|folder| folder.display().to_string()).collect::<Vec<_>>().join(", ");
        let headers = Headers::read(folders).and_then(|headers| match headers.major {
            major if wanted.contains(&major) => Ok(headers),
            major => Err(format!("which holds LLVM {major}")),
        });
        let headers = headers.map_err(|why| format!("{needs}, and LLVM_ADDRSPACES_INCLUDE_DIR is {named}, {why}"))?;
        return Ok(Llvm { headers, config: None });
    }

    let mut rejected = Vec::new();
    for group in candidates() {
        let usable = group.into_iter().filter_map(|path| inspect(path, &wanted).map_err(|why| rejected.push(why)).ok());
        // The first of the newest, as the PATH's order suggests.
        if let Some(llvm) = usable.min_by_key(|llvm| std::cmp::Reverse(llvm.headers.major)) {
            return Ok(llvm);
        }
    }
    let found = if rejected.is_empty() { "no llvm-config on the PATH".into() } else { rejected.join("\n  ") };
    let major = NEWEST_PACKAGED.clamp(oldest, newest);
    Err(format!(
        "{needs}, and found:\n  {found}\n\
         Install one (`apt install llvm-{major}-dev`, `brew install llvm@{major}` or conda-forge's `llvmdev={major}`) \
         and put its llvm-config on the PATH or in LLVM_CONFIG. \
         Where no llvm-config runs, name the headers' folder in LLVM_ADDRSPACES_INCLUDE_DIR."
    ))
}

fn wanted_versions() -> Result<RangeInclusive<u32>, String> {
    let pinned: Vec<u32> = SUPPORTED.filter(|major| cargo::feature(&format!("llvm{major}"))).collect();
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

fn inspect(path: PathBuf, wanted: &RangeInclusive<u32>) -> Result<Llvm, String> {
    let config = LlvmConfig(path);
    let found = format!("LLVM {} at {}", config.ask(&["--version"])?, config.0.display());
    let headers =
        Headers::read(vec![config.ask(&["--includedir"])?.into()]).map_err(|why| format!("{found}, {why}"))?;
    if wanted.contains(&headers.major) { Ok(Llvm { headers, config: Some(config) }) } else { Err(found) }
}
