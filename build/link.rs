//! Tells Cargo which of LLVM's libraries to link, and how.

use crate::cargo;
use crate::find_llvm::Llvm;
use crate::llvm_config::LlvmConfig;
use std::path::{Path, PathBuf};

pub enum Library {
    File(PathBuf),
    /// One that the linker finds, as for `-lNAME`.
    Named(String),
}

/// In the order in which a linker needs them.
pub fn libraries(llvm: &Llvm) -> Result<Vec<Library>, String> {
    let advice = "name the target's LLVM library in LLVM_ADDRSPACES_LIBLLVM, or use the feature `no-llvm-linking`";
    let items = match (cargo::paths("LLVM_ADDRSPACES_LIBLLVM"), &llvm.config) {
        (Some(items), _) => items,
        (None, None) => return Err(format!("LLVM_ADDRSPACES_INCLUDE_DIR gives only the headers; {advice}")),
        (None, Some(config)) if cargo::is_cross() && !llvm.headers.runs_on(&cargo::target()) => {
            let (config, own, target) = (config.0.display(), &llvm.headers.triple, cargo::target());
            return Err(format!(
                "the LLVM of {config} runs on {own}, and this build is for {target}. \
                 Name the target's headers in LLVM_ADDRSPACES_INCLUDE_DIR, and {advice}"
            ));
        }
        (None, Some(config)) => listed_by(config, "--link-shared").or_else(|_| listed_by(config, "--link-static"))?,
    };
    let classify = |item: PathBuf| match name_in(&item) {
        _ if item.is_file() => Ok(Library::File(item)),
        Some(name) => Ok(Library::Named(name.into())),
        None => Err(format!("the LLVM library {} does not exist", item.display())),
    };
    items.into_iter().map(classify).collect()
}

/// The NAME of `-lNAME`, or of MSVC's `NAME.lib`.
fn name_in(item: &Path) -> Option<&str> {
    let text = item.to_str()?;
    text.strip_prefix("-l").or_else(|| text.strip_suffix(".lib").filter(|name| !name.contains(['/', '\\'])))
}

fn listed_by(config: &LlvmConfig, kind: &str) -> Result<Vec<PathBuf>, String> {
    // `--libfiles` would be ambiguous where the folder's name has a space.
    let folder = PathBuf::from(config.ask(&["--libdir"])?);
    let own = config.list(&[kind, "--libnames"])?.into_iter().map(|name| folder.join(name));
    // With MSVC it also lists the libraries that lie beside LLVM's own, such as zlib.
    let system = config.list(&[kind, "--system-libs"])?.into_iter();
    let system = system.map(|item| Some(folder.join(&item)).filter(|file| file.is_file()).unwrap_or(item.into()));
    Ok(own.chain(system.filter(|item| item.is_absolute() || name_in(item).is_some())).collect())
}

pub fn link(libraries: &[Library]) {
    let leaves_it_to_host = cargo::feature("no-llvm-linking");
    if cargo::target_is_apple() && leaves_it_to_host {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-undefined,dynamic_lookup");
    } else if cargo::target_is_unix() && !cargo::target_is_apple() {
        // Inside another LLVM some C++ symbols are missing. The library must load anyway, to say what is wrong.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,lazy");
    }

    let mut folders = Vec::new();
    for library in libraries {
        match library {
            // The command has no host, so it links LLVM even when the library does not.
            Library::File(path) if leaves_it_to_host => println!("cargo::rustc-link-arg-bins={}", path.display()),
            Library::Named(name) if leaves_it_to_host => println!("cargo::rustc-link-arg-bins=-l{name}"),
            // Our own archives hold no copy of LLVM's.
            Library::File(path) if is_archive(path) => link_file("static:-bundle,+verbatim", path),
            Library::File(path) => link_file("dylib:+verbatim", path),
            Library::Named(name) => println!("cargo::rustc-link-lib={name}"),
        }
        if let Library::File(path) = library {
            folders.extend(path.parent().filter(|folder| !folders.contains(folder)));
        }
    }
    if let Some(folder) = folders.first() {
        println!("cargo::metadata=libdir={}", folder.display());
    }
    folders.into_iter().for_each(|folder| add_run_path(if leaves_it_to_host { "-bins" } else { "" }, folder));
}

fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "a") && !path.to_string_lossy().ends_with(".dll.a")
}

pub fn link_file(kind: &str, path: &Path) {
    let (folder, name) = (path.parent().unwrap_or(path), path.file_name().unwrap_or_default());
    println!("cargo::rustc-link-search=native={}", folder.display());
    // Apple's linker cannot be given a file's name in `-l`.
    match path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix("lib")).filter(|_| cargo::target_is_apple()) {
        Some(stem) => println!("cargo::rustc-link-lib={}={stem}", kind.replace("+verbatim", "-verbatim")),
        None => println!("cargo::rustc-link-lib={kind}={}", name.display()),
    }
}

/// `programs` is the end of Cargo's instruction, such as `-bins`. A cross build's folders mean nothing where it runs.
pub fn add_run_path(programs: &str, folder: &Path) {
    if cargo::target_is_unix() && !cargo::is_cross() {
        println!("cargo::rustc-link-arg{programs}=-Wl,-rpath,{}", folder.display());
    }
}
