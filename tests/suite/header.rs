//! The committed C header is what cbindgen makes of the source.

use std::fs;
use std::path::Path;

#[test]
fn header_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let bindings =
        cbindgen::Builder::new().with_config(config).with_src(root.join("src/capi/mod.rs")).generate().unwrap();
    let (header, mut generated) = (root.join("include/llvm_addrspaces.h"), Vec::new());
    bindings.write(&mut generated);
    if std::env::var_os("BLESS").is_some() {
        fs::write(&header, &generated).unwrap();
    }
    assert!(fs::read(header).unwrap() == generated, "include/llvm_addrspaces.h is stale; run `make header`");
}
