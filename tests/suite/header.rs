//! The committed headers are what cbindgen makes of the source.

use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn assert_current(header: &str, config: &str, source: &Path) {
    let root = Path::new(ROOT);
    let config = cbindgen::Config::from_file(root.join(config)).unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(source).generate().unwrap().write(&mut generated);
    if std::env::var_os("BLESS").is_some() {
        fs::write(root.join(header), &generated).unwrap();
    }
    assert!(fs::read(root.join(header)).unwrap() == generated, "{header} is stale; run `make header`");
}

#[test]
fn public_header_is_current() {
    assert_current("include/llvm_addrspaces.h", "cbindgen.toml", &Path::new(ROOT).join("src/capi/mod.rs"));
}

#[test]
fn shim_header_is_current() {
    let files = fs::read_dir(Path::new(ROOT).join("src/llvm")).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.filter(|path| path.is_file() && !path.ends_with("mod.rs")).collect();
    files.sort();
    // cbindgen passes over a `safe fn`, so it gets the files as one, without that word.
    let source: String = files.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let joined = tempfile::NamedTempFile::with_suffix(".rs").unwrap();
    fs::write(&joined, source.replace(" safe fn ", " fn ").replace("//!", "//")).unwrap();
    assert_current("src/llvm/shim/declarations.h", "src/llvm/shim/cbindgen.toml", joined.path());
}
