//! What `--report` tells a host.

use serde_json::{Value, json};
use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

const SCAN: &str = r#"target triple = "spir64"
@tile = internal addrspace(3) global [65 x i32] undef, align 16
@total = internal addrspace(1) global i64 1
define spir_kernel void @scan(ptr addrspace(1) %out, ptr addrspace(3) align 64 %wide) !reqd_work_group_size !0 {
  store i32 0, ptr addrspace(3) @tile
  store i32 0, ptr addrspace(3) %wide
  store i64 0, ptr addrspace(1) @total
  ret void
}
define spir_kernel void @plain(i32 %n) {
  ret void
}
!0 = !{i32 64, i32 1, i32 1}
"#;
const PACK: &str = "pack-variables<space=local>";
const UNPACK: &str = "unpack-params<space=local>";

fn command(folder: &TempDir, arguments: &[&str]) -> Output {
    fs::write(folder.path().join("in.ll"), SCAN).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_llvm-addrspaces"));
    command.current_dir(folder).arg("in.ll").args(arguments).output().unwrap()
}

fn report_of(pipeline: &str) -> Value {
    let output = command(&TempDir::new().unwrap(), &["-p", pipeline, "-o", "out.ll", "--report", "-"]);
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}

#[test]
fn parameters_are_described_by_what_they_were_in_the_input() {
    let report = report_of(&format!("{PACK},pack-variables<space=global>,{UNPACK},globaldce"));
    let scan = json!([
        {"kind": "original", "index": 0},
        {"kind": "local_offset", "index": 1, "alignment": 64},
        {"kind": "local_offset", "block": 0, "alignment": 16},
        {"kind": "block", "block": 1},
    ]);
    let kernels = json!([
        {"name": "scan", "group_size": [64, 1, 1], "parameters": scan},
        {"name": "plain", "group_size": null, "parameters": [{"kind": "original", "index": 0}]},
        {"name": "__init_variables", "group_size": null, "parameters": [{"kind": "block", "block": 1}]},
    ]);
    assert_eq!(report["kernels"], kernels);
    let fields = |block: &Value| json!([block["role"], block["size"], block["variables"], block["initializer"]]);
    assert_eq!(fields(&report["blocks"][0]), json!(["local", 260, [{"name": "tile", "offset": 0}], null]));
    assert_eq!(
        fields(&report["blocks"][1]),
        json!(["global", 8, [{"name": "total", "offset": 0}], "__init_variables"])
    );
}

#[test]
fn an_offset_into_an_array_that_was_packed_counts_from_the_end_of_its_block() {
    let report = report_of(&format!("pack-variables<space=global>,{UNPACK},{PACK},{UNPACK}"));
    let wanted = json!([
        {"kind": "original", "index": 0},
        {"kind": "local_offset", "index": 1, "alignment": 64, "after_block": 1},
        {"kind": "block", "block": 0},
        {"kind": "local_offset", "block": 1, "alignment": 64},
    ]);
    assert_eq!((&report["kernels"][0]["parameters"], &report["blocks"][1]["size"]), (&wanted, &json!(320)));
}

#[test]
fn it_lists_the_kernels_that_are_left_also_on_a_cpu() {
    let names = |pipeline: &str| {
        Value::from_iter(report_of(pipeline)["kernels"].as_array().unwrap().iter().map(|kernel| kernel["name"].clone()))
    };
    assert_eq!(names("verify"), json!(["scan", "plain"]));
    assert_eq!(names(&format!("{PACK},retarget<triple=x86_64-unknown-linux-gnu>")), json!(["scan", "plain"]));
    assert_eq!(names("internalize,globaldce"), json!([]));
}

#[test]
fn after_a_failure_neither_file_has_changed() {
    let folder = TempDir::new().unwrap();
    let failures = [
        (["pack-variables", "out.ll", "out.json"], "space"),
        ([PACK, "missing/out.ll", "out.json"], "missing/out.ll"),
        ([PACK, "out.ll", "missing/out.json"], "missing/out.json"),
        ([PACK, "out.ll", "."], "directory"),
        ([PACK, "out.ll", "./out.ll"], "a file of its own"),
        ([PACK, "out.ll", "new/"], "new/"),
        ([PACK, "out.ll", "in.ll"], "a file of its own"),
        (["pack-variables<space=global>,internalize<preserve-gv=scan>", "out.ll", "out.json"], "no initial values"),
        ([PACK, "-", "-"], "a file of its own"),
    ];
    // Older versions have no options for `internalize`.
    let is_known =
        |([pipeline, ..], _): &([&str; 3], _)| crate::host::llvm_major() >= 19 || !pipeline.contains("preserve");
    for ([pipeline, output, report], cause) in failures.into_iter().filter(is_known) {
        let files = ["out.ll", "out.json"].map(|name| folder.path().join(name));
        files.iter().for_each(|file| fs::write(file, "old").unwrap());
        let done = command(&folder, &["-p", pipeline, "-o", output, "--report", report]);
        let errors = String::from_utf8_lossy(&done.stderr);
        assert!(!done.status.success() && done.stdout.is_empty() && errors.contains(cause), "{errors}");
        assert!(files.iter().all(|file| fs::read(file).unwrap() == b"old"), "{output} {report}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }
}
