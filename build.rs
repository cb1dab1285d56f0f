//! Finds LLVM, compiles the C++ shim against its headers and links it.

#[path = "build/find_llvm.rs"]
mod find_llvm;

use find_llvm::Llvm;
use std::env;
use std::path::{Path, PathBuf};

const SHIM: &str = "src/llvm/shim";

fn main() {
    println!("cargo::rustc-check-cfg=cfg(llvm_missing)");
    match find_llvm::find().and_then(|llvm| build(&llvm).map(|()| llvm)) {
        Ok(llvm) => {
            println!("cargo::rustc-env=LLVM_ADDRSPACES_MAJOR={}", llvm.major);
            // The tests run this LLVM's programs.
            println!("cargo::rustc-env=LLVM_ADDRSPACES_BINDIR={}", llvm.ask(&["--bindir"]).unwrap_or_default());
        }
        Err(problem) => report(&problem),
    }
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

fn build(llvm: &Llvm) -> Result<(), String> {
    let libllvm = libllvm(llvm);
    if !feature("no-llvm-linking") {
        libllvm.as_ref()?;
    }
    compile_shim(llvm)?;
    link(libllvm.ok().as_deref());
    Ok(())
}

fn feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase().replace('-', "_"))).is_some()
}

fn compile_shim(llvm: &Llvm) -> Result<(), String> {
    println!("cargo::rerun-if-changed={SHIM}");
    let mut shim = cc::Build::new();
    // The shim is mostly LLVM's inline accessors, which are too slow unoptimized even for tests.
    shim.cpp(true).std("c++17").opt_level(2).debug(false);
    shim.warnings_into_errors(find_llvm::variable("LLVM_ADDRSPACES_WERROR").is_some());
    if shim.get_compiler().is_like_msvc() {
        shim.include(&llvm.include_dir).flag("/GR-");
    } else {
        // Julia's libLLVM has no RTTI, whatever the llvm-config that goes with the headers says.
        shim.flag("-fno-rtti").flag("-fno-exceptions").flag("-fvisibility=hidden").flag("-Wmissing-declarations");
        shim.flag("-isystem").flag(&llvm.include_dir);
    }
    for define in llvm.ask(&["--cxxflags"])?.split_whitespace().filter(|flag| flag.starts_with("-D")) {
        shim.flag(define);
    }
    // This script has debug assertions exactly if the crate has. They turn on those in LLVM's headers too.
    if llvm.ask(&["--assertion-mode"])? != "ON" && !cfg!(debug_assertions) {
        shim.define("NDEBUG", None);
    }
    let files = ["passes", "accessors"].into_iter().chain(feature("cli").then_some("tool"));
    shim.files(files.map(|name| format!("{SHIM}/{name}.cpp")));
    shim.try_compile("llvm_addrspaces_shim").map_err(|error| format!("cannot compile the C++ shim: {error}"))
}

fn libllvm(llvm: &Llvm) -> Result<PathBuf, String> {
    let path = match find_llvm::variable("LLVM_ADDRSPACES_LIBLLVM") {
        Some(path) => PathBuf::from(path),
        None => llvm.ask(&["--link-shared", "--libfiles"]).map(PathBuf::from).map_err(|problem| {
            format!(
                "{problem}\nThis LLVM has no shared library. Use the feature `no-llvm-linking` and link it yourself."
            )
        })?,
    };
    if path.is_file() { Ok(path) } else { Err(format!("the LLVM library {} does not exist", path.display())) }
}

fn link(libllvm: Option<&Path>) {
    let apple = env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple");
    let unix = env::var_os("CARGO_CFG_UNIX").is_some();
    if apple && feature("no-llvm-linking") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-undefined,dynamic_lookup");
    } else if unix && !apple {
        // Inside another LLVM some C++ symbols are missing. The library must load anyway, to say what is wrong.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,lazy");
    }

    let Some((folder, name)) = libllvm.and_then(|path| path.parent().zip(path.file_name())) else { return };
    let (folder, name) = (folder.display(), name.display());
    println!("cargo::metadata=libdir={folder}");
    // The command has no host, so it links LLVM even when the library does not.
    let targets = if feature("no-llvm-linking") {
        println!("cargo::rustc-link-arg-bins={folder}/{name}");
        "-bins"
    } else {
        println!("cargo::rustc-link-search=native={folder}");
        println!("cargo::rustc-link-lib=dylib:+verbatim={name}");
        ""
    };
    if unix {
        println!("cargo::rustc-link-arg{targets}=-Wl,-rpath,{folder}");
    }
}
