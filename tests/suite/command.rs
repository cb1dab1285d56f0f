//! The `llvm-addrspaces` command, and the shared library as a plugin of `opt`.

use crate::host::{Ir, llvm_tool, run_with_input};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const JULIA: &str = include_str!("../../examples/first_element.ll");
const NARROW: &str = "target datalayout = \"p10:32:32\"\n@narrow = addrspace(10) global i8 0\n";

struct Run {
    status: Option<i32>,
    out: String,
    errors: String,
}

fn run(command: &mut Command, input: &[u8]) -> Run {
    let (output, text) = (run_with_input(command, input), |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned());
    Run { status: output.status.code(), out: text(&output.stdout), errors: text(&output.stderr) }
}

fn command(folder: &TempDir, arguments: &[&str], input: &[u8]) -> Run {
    run(Command::new(env!("CARGO_BIN_EXE_llvm-addrspaces")).current_dir(folder).args(arguments), input)
}

fn opt(pipeline: &str, input: &str) -> Run {
    let plugin = std::env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}llvm_addrspaces{DLL_SUFFIX}"));
    run(llvm_tool("opt").arg("-load-pass-plugin").arg(plugin).args(["-S", "-passes", pipeline]), input.as_bytes())
}

fn stripped() -> String {
    let ir = Ir::parse(JULIA);
    assert!(ir.run("remove-julia-addrspaces"));
    ir.text()
}

#[test]
fn every_form_of_a_file_gives_the_same_result() {
    let utf16 = "\u{feff}".encode_utf16().chain(JULIA.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [JULIA.into(), JULIA.replace('\n', "\r\n"), format!("\u{feff}{JULIA}")].map(String::into_bytes);
    for form in texts.into_iter().chain([utf16, Ir::parse(JULIA).bitcode()]) {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("my input.ll"), &form).unwrap();
        assert_eq!(Ir::parse(command(&folder, &["-"], &form).out).text(), stripped());
        for (name, magic) in [("out.bc", "BC"), ("my input.ll", "; ModuleID")] {
            assert_eq!(command(&folder, &["my input.ll", "-o", name], b"").status, Some(0));
            let written = fs::read(folder.path().join(name)).unwrap();
            assert!(written.starts_with(magic.as_bytes()));
            assert_eq!(Ir::parse(written).text(), stripped());
        }
    }
}

#[test]
fn a_failure_names_file_and_cause_and_keeps_the_output() {
    let (bitcode, folder) = (Ir::parse(JULIA).bitcode(), TempDir::new().unwrap());
    let inputs: [(&str, Option<&[u8]>, &str); 6] = [
        ("missing.ll", None, "cannot read"),
        ("cut.bc", Some(&bitcode[..bitcode.len() / 8 * 4]), ""),
        ("cut.ll", Some(&JULIA.as_bytes()[..JULIA.find("  ret").unwrap()]), "found end of file"),
        ("prose.ll", Some(b"hello"), "expected top-level entity"),
        ("invalid.ll", Some(b"define i8 @f() { %a = add i8 %a, 1 ret i8 %a }"), "not valid IR"),
        ("refused.ll", Some(NARROW.as_bytes()), "@narrow"),
    ];
    fs::write(folder.path().join("out.ll"), "precious").unwrap();
    for (name, content, cause) in inputs {
        content.into_iter().for_each(|content| fs::write(folder.path().join(name), content).unwrap());
        let Run { status, errors, .. } = command(&folder, &[name, "-o", "out.ll"], b"");
        assert!(status == Some(1) && errors.contains(name) && errors.contains(cause), "{name}: {status:?} {errors}");
    }
    for (arguments, status) in
        [(&["-p", "remap-addrspaces<2-1=0>", "-"][..], 1), (&["-p", "", "-"], 1), (&["--fast", "-"], 2), (&[], 2)]
    {
        assert_eq!(command(&folder, &[arguments, &["-o", "out.ll"]].concat(), JULIA.as_bytes()).status, Some(status));
    }
    assert_eq!(fs::read_to_string(folder.path().join("out.ll")).unwrap(), "precious");
    assert!(
        command(&folder, &["-", "-o", "nowhere/out.ll"], JULIA.as_bytes())
            .errors
            .contains("cannot write nowhere/out.ll")
    );
}

#[test]
fn the_passes_of_the_modules_target_are_there() {
    let source = b"target triple = \"amdgcn-amd-amdhsa\"";
    let run = command(&TempDir::new().unwrap(), &["-p", "amdgpu-always-inline,remove-ni", "-"], source);
    assert_eq!((run.status, run.errors), (Some(0), String::new()));
}

#[test]
fn statistics_name_the_spaces_and_count_the_casts() {
    let run = command(
        &TempDir::new().unwrap(),
        &["--stats", "-p", "instnamer, remove-julia-addrspaces", "-"],
        JULIA.as_bytes(),
    );
    let mapped = [10, 11, 13].map(|space| format!("mapped address space {space} to 0\n")).concat();
    assert_eq!(run.errors, mapped + "removed 1 cast\n");
}

#[test]
fn each_pass_in_the_help_runs_in_the_command_and_in_opt() {
    let folder = TempDir::new().unwrap();
    let help = command(&folder, &["--help"], b"").out;
    let table = help.split_once("Passes:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let passes: Vec<&str> = table.map(|line| line.split_whitespace().next().unwrap()).collect();
    assert!(passes.contains(&"remove-ni"));
    let pipeline = passes.join(",");
    for Run { status, errors, .. } in [command(&folder, &["-p", &pipeline, "-"], b""), opt(&pipeline, "")] {
        assert_eq!((status, errors), (Some(0), String::new()));
    }
}

#[test]
fn the_plugin_answers_to_julias_names_and_reports_refusals() {
    let pipeline = "function(PropagateJuliaAddrspaces),RemoveJuliaAddrspaces,RemoveAddrspaces";
    assert_eq!(Ir::parse(opt(pipeline, JULIA).out).text(), stripped());
    assert!(!opt("RemoveNI", JULIA).out.contains("ni:"));
    let Run { status, errors, .. } = opt("remove-addrspaces", NARROW);
    assert!(
        status == Some(1) && errors.starts_with("error: remove-addrspaces: cannot map address space 10"),
        "{errors}"
    );
}

#[test]
fn optnone_does_not_skip_a_pass() {
    let source = "define void @f(ptr %p) noinline optnone {
        %derived = addrspacecast ptr %p to ptr addrspace(11) store i8 0, ptr addrspace(11) %derived ret void }";
    assert!(opt("propagate-julia-addrspaces", source).out.contains("store i8 0, ptr %p"));
}

#[test]
fn the_printer_lists_derived_pointers() {
    let source = "define void @f(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %c) {
        %inside = getelementptr i8, ptr addrspace(1) %a, i64 8
        %either = select i1 %c, ptr addrspace(1) %a, ptr addrspace(1) %b
        %mixed = select i1 %c, ptr addrspace(1) %inside, ptr addrspace(1) %b ret void }";
    let run = opt("print<base-pointers>", source);
    assert_eq!(run.errors, "@f: derived %inside base %a\n@f: derived %mixed base %mixed.base (a twin, not inserted)\n");
    assert_eq!(run.out, opt("verify", source).out);
}
