//! The committed headers and Julia's bindings are what cbindgen makes of the source.

use regex_lite::Regex;
use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A function in the header: its result, its name and its parameters.
const FUNCTION: &str = r"(?m)^(\w[\w ]*[ *])(LLVM\w+)\(([^)]*)\);";

fn generate(config: &str, source: &Path) -> String {
    let config = cbindgen::Config::from_file(Path::new(ROOT).join(config)).unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(source).generate().unwrap().write(&mut generated);
    String::from_utf8(generated).unwrap()
}

fn assert_current(file: &str, generated: &str) {
    let path = Path::new(ROOT).join(file);
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, generated).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == generated, "{file} is stale; run `make header`");
}

fn julia_type(c_type: &str) -> &'static str {
    match c_type.trim() {
        "void" => "Cvoid",
        "unsigned int" => "Cuint",
        "size_t" => "Csize_t",
        "LLVMBool" => "Cint",
        "const char *" => "Cstring",
        pointer if ["*", "Ref", "Fn"].iter().any(|end| pointer.ends_with(end)) => "Ptr{Cvoid}",
        other => panic!("give {other} a Julia type"),
    }
}

fn julia_bindings(header: &str) -> String {
    let pattern = |text| Regex::new(text).unwrap();
    let mut lines = vec!["# Generated from include/llvm_addrspaces.h by `make header`. Do not edit.\n".to_owned()];
    let constants = pattern(r"#define (LLVM\w+) (\d+)");
    lines.extend(constants.captures_iter(header).map(|found| format!("const {} = Cuint({})", &found[1], &found[2])));
    let (functions, parameter) = (pattern(FUNCTION), pattern(r"(\w[\w ]*[ *])(\w+)"));
    lines.push(String::new());
    for found in functions.captures_iter(header) {
        let typed = parameter.captures_iter(&found[3]).map(|each| format!("{}::{}", &each[2], julia_type(&each[1])));
        lines.push(format!("@bind {}({})::{}", &found[2], typed.collect::<Vec<_>>().join(", "), julia_type(&found[1])));
    }
    lines.join("\n") + "\n"
}

#[test]
fn public_header_is_current() {
    let header = generate("cbindgen.toml", &Path::new(ROOT).join("src/capi/mod.rs"));
    let is_unnamed_callback = |line: &str| line.contains("(*") && !line.starts_with("typedef");
    assert!(!header.lines().any(is_unnamed_callback), "give each callback a type, or `FUNCTION` misses its function");
    assert_current("include/llvm_addrspaces.h", &header);
    assert_current("julia/src/generated.jl", &julia_bindings(&header));
    let names: String =
        Regex::new(FUNCTION).unwrap().captures_iter(&header).map(|found| format!("{}\n", &found[2])).collect();
    assert_current("packaging/entry_points.txt", &names);
    let others = sources_of_other_passes();
    let julias: String =
        names.split_inclusive('\n').filter(|name| !others.contains(&name.replace('\n', "("))).collect();
    assert_current("packaging/julia_entry_points.txt", &julias);
}

/// The files of the C ABI that a build with only Julia's passes leaves out.
fn sources_of_other_passes() -> String {
    let read = |name: &str| fs::read_to_string(Path::new(ROOT).join(format!("src/capi/{name}.rs"))).unwrap();
    let left_out = Regex::new(r"cfg\(not\(julia_passes_only\)\)\]\nmod (\w+);").unwrap();
    left_out.captures_iter(&read("mod")).map(|found| read(&found[1])).collect()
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
    assert_current("src/llvm/shim/declarations.h", &generate("src/llvm/shim/cbindgen.toml", joined.path()));
}

#[test]
fn table_of_passes_is_current() {
    let passes = llvm_addrspaces::command_support::declarations();
    let rows: String =
        passes.map(|pass| format!("| [`{}`]({}) | {} |\n", pass.name, pass.page, pass.summary)).collect();
    let page = fs::read_to_string(Path::new(ROOT).join("docs/command.md")).unwrap();
    let table = Regex::new(r"(\| Pass \| Does \|\n\|---\|---\|\n)(\|.*\n)*").unwrap();
    assert!(table.is_match(&page));
    assert_current("docs/command.md", &table.replace(&page, format!("${{1}}{rows}")));
}
