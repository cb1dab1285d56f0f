//! Runs each IR file under tests/files. Its opening comments say how:
//!
//! ```text
//! ; passes: PIPELINE
//! ; llvm: LOW-HIGH     the versions that it is for; without HIGH, all later ones too
//! ; refuse: TEXT       the run must fail with this in its message, and change nothing
//! ; has: REGEX         the result must match; like `lacks`, it may be given several times
//! ; lacks: REGEX       the result must not match
//! ; prints: TEXT       what the result must print under lli
//! ; llc: FLAGS         llc must compile the result
//! ; asm-has: REGEX     what llc writes must match; there is also `asm-lacks`
//! ```
//!
//! Unless the file has `refuse`, `has` or `lacks`, the result must equal NAME.expected.ll. `BLESS=1` rewrites that file;
//! use the oldest LLVM of the range, whose text the newer ones read. A file for other versions counts as ignored.

mod host;

use host::Ir;
use libtest_mimic::{Arguments, Trial};
use regex_lite::Regex;
use std::fs;
use std::path::Path;

fn headers<'a>(source: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    source.lines().filter_map(move |line| line.strip_prefix("; ")?.strip_prefix(key)?.strip_prefix(':')).map(str::trim)
}

fn header<'a>(source: &'a str, key: &'a str) -> Option<&'a str> {
    headers(source, key).next()
}

fn is_for_this_llvm(source: &str) -> bool {
    let (low, high) =
        header(source, "llvm").and_then(|range| range.split_once('-')).expect("a line `; llvm: LOW-[HIGH]`");
    let high = if high.is_empty() { u32::MAX } else { high.parse().unwrap() };
    (low.parse().unwrap()..=high).contains(&host::llvm_major())
}

fn intrinsic_names(text: &str) -> Vec<&str> {
    let declarations = text.lines().filter(|line| line.starts_with("declare") && !line.contains("@llvm.dbg."));
    declarations.filter_map(|line| line.split_once("@llvm.")?.1.split('(').next()).collect()
}

fn check_patterns(source: &str, keys: [&str; 2], text: &str) {
    for (key, wanted) in keys.into_iter().zip([true, false]) {
        for pattern in headers(source, key) {
            assert!(Regex::new(pattern).unwrap().is_match(text) == wanted, "`{key}: {pattern}` fails on\n{text}");
        }
    }
}

fn check(path: &Path, source: &str) {
    let (ir, pipeline) = (Ir::parse(source), header(source, "passes").expect("a line `; passes: PIPELINE`"));
    let before = ir.text();
    if let Some(reason) = header(source, "refuse") {
        let error = ir.try_run(pipeline).expect_err("a refusal").to_string();
        assert!(error.contains(reason), "the refusal does not say '{reason}': {error}");
        return assert_eq!(ir.text(), before, "a refusal changed the module");
    }

    let (changed, after) = (ir.run(pipeline), ir.text());
    assert!(changed || after == before, "the module changed, and the passes said that it had not");
    assert!(!changed || after != before || pipeline.contains(','), "the pass reported a change that it did not make");
    let reread = Ir::parse(&after).text();
    assert_eq!(intrinsic_names(&after), intrinsic_names(&reread), "the parser had to repair the name of an intrinsic");
    if let Some(output) = header(source, "prints") {
        // A program for SPIR runs as one for this machine. So does one with a given layout, as lli only takes its own.
        let is_foreign = after.contains("\"spir64\"") || header(source, "passes").unwrap().contains("layout=");
        let for_host: Vec<&str> = after.lines().filter(|line| !(is_foreign && line.starts_with("target "))).collect();
        assert_eq!(Ir::parse(for_host.join("\n")).output().trim(), output);
    }
    if let Some(flags) = header(source, "llc").filter(|_| host::has_back_end(&after, "compiling a result")) {
        let compiled = host::run_with_input(host::llvm_tool("llc").args(flags.split_whitespace()), after.as_bytes());
        assert!(compiled.status.success(), "llc failed: {}\n{after}", String::from_utf8_lossy(&compiled.stderr));
        check_patterns(source, ["asm-has", "asm-lacks"], &String::from_utf8_lossy(&compiled.stdout));
    }
    check_patterns(source, ["has", "lacks"], &after);
    if header(source, "has").or(header(source, "lacks")).is_some() {
        return;
    }

    let expected = path.with_extension("expected.ll");
    if std::env::var_os("BLESS").is_some() {
        fs::write(&expected, after.replace("source_filename = \"test\"\n", "")).unwrap();
    }
    // Read twice, like the result: some versions drop the declarations of debug intrinsics only then.
    let expected = Ir::parse(Ir::parse(fs::read(expected).expect("an expected file")).text()).text();
    let difference = reread.lines().zip(expected.lines()).find(|(got, wanted)| got != wanted);
    assert!(reread == expected, "first difference (got, wanted): {difference:#?}\nthe result:\n{reread}");
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    let children = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut trials = Vec::new();
    for path in children(&root).flat_map(|folder| children(&folder)) {
        let (name, source) =
            (path.strip_prefix(&root).unwrap().display().to_string(), fs::read_to_string(&path).unwrap());
        if !name.ends_with(".expected.ll") {
            let is_ignored = !is_for_this_llvm(&source);
            let run = move || {
                check(&path, &source);
                Ok(())
            };
            trials.push(Trial::test(name, run).with_ignored_flag(is_ignored));
        }
    }
    trials.sort_by(|first, second| first.name().cmp(second.name()));
    let ignored: Vec<&str> = trials.iter().filter(|trial| trial.has_ignored_flag()).map(Trial::name).collect();
    assert!(ignored.len() < trials.len() / 2, "most files are not for LLVM {}", host::llvm_major());
    eprintln!("Skipped, as not for LLVM {}: {}", host::llvm_major(), ignored.join(", "));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
