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

fn opt_with_plugin() -> Command {
    let plugin = std::env::current_exe().unwrap().with_file_name(format!("{DLL_PREFIX}llvm_addrspaces{DLL_SUFFIX}"));
    let mut opt = llvm_tool("opt");
    opt.arg("-load-pass-plugin").arg(plugin).arg("-S");
    opt
}

fn opt(pipeline: &str, input: &str) -> Run {
    run(opt_with_plugin().args(["-passes", pipeline]), input.as_bytes())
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
    let (source, pipeline) = ("target triple = \"nvptx64-nvidia-cuda\"", "function(nvvm-intr-range),remove-ni");
    if crate::host::has_back_end(source, "a pass of the back end's") {
        let run = command(&TempDir::new().unwrap(), &["-p", pipeline, "-"], source.as_bytes());
        assert_eq!((run.status, run.errors), (Some(0), String::new()));
    }
}

#[test]
fn inferring_spaces_without_a_target_gives_a_warning() {
    let run = command(&TempDir::new().unwrap(), &["-p", "infer-address-spaces", "-"], b"");
    assert!(run.status == Some(0) && run.errors.starts_with("warning: infer-address-spaces does nothing"));
}

#[test]
fn none_of_llvms_passes_crashes_for_want_of_something() {
    const CODE: &str = "define i32 @f(ptr %p, i128 %wide, i1 %c) ssp safestack {
        entry: %buffer = alloca [8 x i8] br label %loop
        loop: %old = atomicrmw add ptr %p, i32 1 seq_cst %one = udiv i128 %wide, %wide br i1 %c, label %loop, label %end
        end: ret i32 %old }
        define void @collected() gc \"shadow-stack\" { ret void }";
    // These open windows, write files, crash on purpose, or need a profile from LLVM's command line.
    let is_unfit = |name: &str| ["view", "dot-", "trigger", "print", "ctx-prof"].iter().any(|part| name.contains(part));
    let list = run(llvm_tool("opt").arg("-print-passes"), b"").out;
    let (mut names, mut is_in_passes) = (Vec::new(), false);
    for line in list.lines() {
        match line.strip_prefix("  ") {
            Some(name) => names.extend(name.split('<').next().filter(|name| is_in_passes && !is_unfit(name))),
            None => is_in_passes = line.contains("passes") && !line.contains("Machine"),
        }
    }
    assert!(names.contains(&"instcombine"));
    let folder = TempDir::new().unwrap();
    for triple in ["", "x86_64-unknown-linux-gnu"] {
        let source = format!("target triple = \"{triple}\"\n{CODE}");
        let crashes = |name: &&&str| command(&folder, &["-p", name, "-"], source.as_bytes()).status.is_none();
        assert_eq!(names.iter().filter(crashes).collect::<Vec<_>>(), [] as [&&str; 0], "for '{triple}'");
    }
}

#[test]
fn a_narrow_triple_without_a_layout_is_refused() {
    let run = command(&TempDir::new().unwrap(), &["-"], b"target triple = \"tce\"");
    assert!(run.status == Some(1) && run.errors.contains("add `target datalayout`"), "{}", run.errors);
    let run = command(&TempDir::new().unwrap(), &["-"], b"target triple = \"spir\"");
    assert!(run.status == Some(0) && run.out.contains("p:32:32"), "{}", run.errors);
}

#[test]
fn a_triple_implies_its_layout() {
    let source = "target triple = \"i686-unknown-linux-gnu\"
        define ptr @f(ptr %p) { %next = load ptr, ptr %p ret ptr %next }";
    let folder = TempDir::new().unwrap();
    let out = command(&folder, &["-p", "replace-ptrs-with-ints", "-"], source.as_bytes()).out;
    assert!(out.contains("define i32 @f(i32 %p)") && out.contains("align 4") && out.contains("p:32:32"), "{out}");
    let stated = format!("target datalayout = \"p:16:16\" {source}");
    assert!(command(&folder, &["-p", "replace-ptrs-with-ints", "-"], stated.as_bytes()).out.contains("load i16"));
}

#[test]
fn deep_nesting_ends_with_a_message() {
    let folder = TempDir::new().unwrap();
    let nested = |depth| format!("; [[[\n@g = external global {}i8{}", "[1 x ".repeat(depth), "]".repeat(depth));
    assert_eq!(command(&folder, &["-"], nested(65_536).as_bytes()).status, Some(0));
    for endless in [nested(5_000_000), format!("@g = global ptr {}", "no_cfi ".repeat(3_000_000))] {
        let Run { status, errors, .. } = command(&folder, &["-"], endless.as_bytes());
        let is_explained = errors.contains("<stdin>: its types, constants or metadata are nested too");
        assert!(status == Some(1) && is_explained, "{errors}");
    }
}

#[cfg(unix)]
fn shell(folder: &TempDir, script: &str) -> Run {
    fs::write(folder.path().join("in.ll"), JULIA).unwrap();
    run(Command::new("sh").current_dir(folder).args(["-c", script, env!("CARGO_BIN_EXE_llvm-addrspaces")]), b"")
}

#[cfg(unix)]
#[test]
fn writing_to_a_descriptor_keeps_what_is_there() {
    for (path, redirection) in [("/dev/fd/1", ">"), ("/dev/stdout", ">"), ("/dev/stderr", "2>"), ("/dev/fd/3", "3>")] {
        let (folder, number) = (TempDir::new().unwrap(), redirection.chars().find(char::is_ascii_digit).unwrap_or('1'));
        let steps = format!("echo before >&{number}; \"$0\" in.ll -o link; echo after >&{number}");
        let log = shell(&folder, &format!("ln -s {path} link; {{ {steps}; }} {redirection} log; cat log")).out;
        assert!(log.starts_with("before\n; ModuleID") && log.ends_with("\nafter\n"), "{path}: {log}");
    }
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_no_file_and_a_good_one_has_the_usual_mode() {
    let folder = TempDir::new().unwrap();
    let Run { out, errors, .. } = shell(&folder, "(ulimit -f 0; \"$0\" in.ll -o new.ll); echo $?; ls -A");
    assert!(out == "1\nin.ll\n" && errors.contains("cannot write new.ll"), "{out} {errors}");
    let listing = shell(&folder, "umask 027; ln -s new.ll link; \"$0\" in.ll -o link; ls -l new.ll").out;
    assert!(listing.starts_with("-rw-r-----"), "{listing}");
}

#[test]
fn the_host_keeps_its_dominator_trees() {
    let source = "declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
        declare void @llvm.memset.p11.i64(ptr addrspace(11), i8, i64, i1)
        @g = global i8 0
        define void @f(ptr %p) { %slot = alloca i8 %derived = addrspacecast ptr %p to ptr addrspace(11)
          call void @llvm.memset.p11.i64(ptr addrspace(11) %derived, i8 0, i64 8, i1 false) ret void }";
    let runs_of = |analysis: &str, pass: &str| {
        let needs = "function(require<domtree>,require<scalar-evolution>)";
        let pipeline = format!("inferattrs,{needs},{pass},{needs}");
        let log = run(opt_with_plugin().args(["-debug-pass-manager", "-passes", &pipeline]), source.as_bytes()).errors;
        log.matches(&format!("Running analysis: {analysis} on f")).count()
    };
    let moves = ["move-globals<to=1>", "move-params<to=1>", "move-allocas<to=1>"];
    for pass in ["remove-julia-addrspaces", "function(propagate-julia-addrspaces)"].into_iter().chain(moves) {
        assert_eq!(
            [runs_of("DominatorTreeAnalysis", pass), runs_of("ScalarEvolutionAnalysis", pass)],
            [1, 2],
            "{pass}"
        );
    }
    assert_eq!(runs_of("DominatorTreeAnalysis", "replace-ptrs-with-ints"), 2);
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
    let lines = help.split_once("Passes:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names = lines.filter(|line| !line.starts_with("   ")).map(|line| line.trim().split_once(':').unwrap().0);
    let with_required_option = |name: &str| match name {
        "remap-addrspaces" => format!("{name}<1=2>"),
        "retarget" => format!("{name}<triple=spir64>"),
        "pack-variables" | "unpack-params" => format!("{name}<space=local>"),
        _ if name.starts_with("move-") => format!("{name}<to=1>"),
        _ => name.into(),
    };
    let passes: Vec<String> = names.map(with_required_option).collect();
    assert!(passes.contains(&"remove-ni".into()) && help.contains("    clone-limit=N "));
    let (pipeline, module) = (passes.join(","), "target triple = \"x86_64-unknown-linux-gnu\"");
    for Run { status, errors, .. } in
        [command(&folder, &["-p", &pipeline, "-"], module.as_bytes()), opt(&pipeline, module)]
    {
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
