//! Compiles the C++ shim. cmake/archive.cmake does the same with its project's compiler and flags.

use crate::cargo;
use crate::find_llvm::Llvm;
use crate::link;
use std::path::{Path, PathBuf};

const SHIM: &str = "src/llvm/shim";

pub fn build(llvm: &Llvm) -> Result<(), String> {
    if let Some(archive) = cargo::variable("LLVM_ADDRSPACES_SHIM").map(PathBuf::from) {
        println!("cargo::rerun-if-changed={}", archive.display());
        link::link_file("static:+verbatim", &archive);
        return Ok(());
    }
    println!("cargo::rerun-if-changed={SHIM}\ncargo::rerun-if-changed=include/llvm_addrspaces.hpp");
    let flags = llvm.config.as_ref().map_or(Ok(Vec::new()), |config| config.list(&["--cxxflags"]))?;
    let mut shim = cc::Build::new();
    // The shim is mostly LLVM's inline accessors, which are too slow unoptimized even for tests.
    shim.cpp(true).std("c++17").opt_level(2).debug(false);
    shim.warnings_into_errors(cargo::variable("LLVM_ADDRSPACES_WERROR").is_some());
    if flags.iter().chain(&own_flags(&shim)?).any(|flag| flag == "-stdlib=libc++") && !cargo::target_is_apple() {
        use_libcxx(&mut shim, llvm)?;
    }
    if compiler(&shim)?.is_like_msvc() {
        shim.flags(["/GR-", "/external:W0"]);
        shim.flags(llvm.headers.folders.iter().flat_map(|folder| [Path::new("/external:I"), folder]));
    } else {
        // Julia's libLLVM has no RTTI, whatever the llvm-config that goes with the headers says.
        shim.flags(["-fno-rtti", "-fno-exceptions", "-fvisibility=hidden", "-Wmissing-declarations"]);
        shim.flags(llvm.headers.folders.iter().flat_map(|folder| [Path::new("-isystem"), folder]));
    }
    shim.flags(flags.iter().filter(|flag| flag.starts_with("-D")));
    // This script has debug assertions exactly if the crate has. They turn on those in LLVM's headers too.
    if !llvm.headers.has_abi_checks && !cfg!(debug_assertions) {
        shim.define("NDEBUG", None);
    }
    let files = ["passes", "accessors"].into_iter().chain(cargo::feature("cli").then_some("tool"));
    shim.files(files.map(|name| format!("{SHIM}/{name}.cpp")));
    shim.try_compile("llvm_addrspaces_shim").map_err(|error| format!("cannot compile the C++ shim: {error}"))
}

fn compiler(shim: &cc::Build) -> Result<cc::Tool, String> {
    shim.try_get_compiler()
        .map_err(|error| format!("there is no C++ compiler; install one, or name it in CXX: {error}"))
}

/// Among them those of `CXXFLAGS`.
fn own_flags(shim: &cc::Build) -> Result<Vec<String>, String> {
    Ok(compiler(shim)?.args().iter().map(|flag| flag.to_string_lossy().into_owned()).collect())
}

fn use_libcxx(shim: &mut cc::Build, llvm: &Llvm) -> Result<(), String> {
    if !compiler(shim)?.is_like_clang() {
        let programs = llvm.config.as_ref().and_then(|config| config.ask(&["--bindir"]).ok());
        let beside = programs.map(|folder| Path::new(&folder).join("clang++")).filter(|clang| clang.is_file());
        shim.compiler(beside.ok_or("this LLVM is built on libc++, which takes clang; name a clang++ in CXX")?);
    }
    shim.cpp_set_stdlib("c++");
    // Rust links with `cc`, which need not know where clang keeps it.
    let answer = compiler(shim)?.to_command().arg("-print-file-name=libc++.so").output();
    let library = answer.map(|answer| PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim()));
    if let Some(folder) = library.as_deref().ok().filter(|library| library.is_absolute()).and_then(Path::parent) {
        println!("cargo::rustc-link-search=native={}", folder.display());
        link::add_run_path("", folder);
    }
    Ok(())
}
