//! Finds LLVM, compiles the C++ shim against its headers and links it.

#[path = "build/cargo.rs"]
mod cargo;
#[path = "build/find_llvm.rs"]
mod find_llvm;
#[path = "build/headers.rs"]
mod headers;
#[path = "build/link.rs"]
mod link;
#[path = "build/llvm_config.rs"]
mod llvm_config;
#[path = "build/shim.rs"]
mod shim;

use find_llvm::Llvm;
use std::env;
use std::path::PathBuf;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(llvm_missing, julia_passes_only)");
    if let Err(problem) = find_llvm::find().and_then(|llvm| build(&llvm)) {
        report(&problem);
    }
}

fn build(llvm: &Llvm) -> Result<(), String> {
    let libraries = link::libraries(llvm);
    if !cargo::feature("no-llvm-linking") {
        libraries.as_ref()?;
    }
    shim::build(llvm)?;
    link::link(&libraries.unwrap_or_default());
    println!("cargo::rustc-env=LLVM_ADDRSPACES_MAJOR={}", llvm.headers.major);
    // The tests run this LLVM's programs.
    let programs = llvm.config.as_ref().and_then(|config| config.ask(&["--bindir"]).ok());
    println!("cargo::rustc-env=LLVM_ADDRSPACES_BINDIR={}", programs.unwrap_or_default());
    // They also read its lists of attributes and metadata.
    let headers = llvm.config.as_ref().and_then(|config| config.ask(&["--includedir"]).ok());
    println!("cargo::rustc-env=LLVM_ADDRSPACES_INCLUDEDIR={}", headers.unwrap_or_default());
    Ok(())
}

/// Leaves the error to the compiler, so that `cargo doc` works without LLVM.
fn report(problem: &str) {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    std::fs::write(out.join("llvm-missing.txt"), problem).expect("OUT_DIR is writable");
    println!("cargo::rustc-cfg=llvm_missing");
    println!("cargo::rustc-env=LLVM_ADDRSPACES_MAJOR=0");
    // A path that never exists makes Cargo search again on the next build.
    println!("cargo::rerun-if-changed={}", out.join("search-again").display());
}
