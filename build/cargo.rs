//! What Cargo and the environment tell the build.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Reads an environment variable that the build depends on. An empty one counts as unset.
pub fn variable(name: &str) -> Option<OsString> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var_os(name).filter(|value| !value.is_empty())
}

/// Reads a variable that holds one path, or a list of them like `PATH`.
pub fn paths(name: &str) -> Option<Vec<PathBuf>> {
    let value = variable(name)?;
    if Path::new(&value).exists() {
        return Some(vec![value.into()]);
    }
    Some(env::split_paths(&value).filter(|path| !path.as_os_str().is_empty()).collect())
}

pub fn feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase().replace('-', "_"))).is_some()
}

pub fn target() -> String {
    env::var("TARGET").expect("Cargo sets TARGET")
}

pub fn is_cross() -> bool {
    env::var("HOST") != env::var("TARGET")
}

pub fn target_is_unix() -> bool {
    env::var_os("CARGO_CFG_UNIX").is_some()
}

pub fn target_is_apple() -> bool {
    env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple")
}
