//! Generated kernels and helpers that share variables, run before and after packing.

use crate::for_each_seed;
use crate::host::{Ir, has_back_end, llvm_major, llvm_tool, run_with_input};
use crate::pointer_mode;
use fastrand::Rng;
use llvm_addrspaces::{Block, Report};
use regex_lite::Regex;
use std::cell::Cell;
use std::fmt::Write;

const KERNELS: usize = 4;
const HELPERS: usize = 6;

/// What the host gives to the arrays of unknown size.
const DYNAMIC_BYTES: u64 = 8;

/// Each block is followed by this many bytes that nothing may write.
const GUARD: u64 = 64;

struct Program {
    space: u32,
    /// Without a triple, a kernel's convention or a `main`.
    text: String,
}

/// A function first writes each of its variables, and when it is called again prints what they hold.
///
/// Only a program that `is_to_run` calls kernels, which AMDGPU forbids, and has arrays of unknown size, whose padding
/// LLVM does not count.
fn generate(random: &mut Rng, space: u32, is_to_run: bool, is_indirect: bool) -> Program {
    let (mut text, pointer) = (String::from(pointer_mode(random)), format!("i8 addrspace({space})*"));
    text += "declare void @print(i64)\n";
    let mut variables = Vec::new();
    for index in 0..random.usize(2..if is_to_run { 10 } else { 24 }) {
        let (size, alignment) = (random.choice([1, 2, 3, 4, 8, 12, 16, 33, 64]).unwrap(), 1 << random.u32(..6));
        let is_dynamic = is_to_run && space == 3 && random.u8(..8) == 0;
        let ty = format!("[{} x i8]", if is_dynamic { 0 } else { size });
        let definition = match space {
            _ if is_dynamic => format!("external addrspace(3) global {ty}"),
            3 => format!("internal addrspace(3) global {ty} undef"),
            _ => format!("internal addrspace({space}) global {ty} [{}]", vec![format!("i8 {index}"); size].join(", ")),
        };
        writeln!(text, "@v{index} = {definition}, align {alignment}").unwrap();
        let last = if is_dynamic { DYNAMIC_BYTES as usize } else { size } - 1;
        variables.push((
            [0, last].map(|at| format!("getelementptr ({ty}, {ty} addrspace({space})* @v{index}, i64 0, i64 {at})")),
            alignment,
        ));
    }
    for function in 0..HELPERS + KERNELS {
        let head = if function < HELPERS { "internal" } else { "KERNEL" };
        let (mut writes, mut reads) = (String::new(), String::new());
        for (step, variable) in random
            .choose_multiple(0..variables.len(), random.clone().usize(..if is_to_run { 3 } else { 7 }))
            .into_iter()
            .enumerate()
        {
            let (ends, alignment) = &variables[variable];
            for (end, place) in ends.iter().enumerate() {
                let name = format!("%v{step}.{end}");
                writeln!(writes, "store i8 {}, {pointer} {place}", 20 + variable).unwrap();
                writeln!(reads, "{name} = load i8, {pointer} {place} {name}.wide = zext i8 {name} to i64 call void @print(i64 {name}.wide)").unwrap();
            }
            let low_bits = format!("and i64 ptrtoint ({pointer} {} to i64), {}", ends[0], alignment - 1);
            writeln!(reads, "%low{step} = {low_bits} call void @print(i64 %low{step})").unwrap();
        }
        let callees = if is_to_run { HELPERS + KERNELS } else { HELPERS };
        let mut calls = String::new();
        for step in 0..random.usize(..3) {
            let mut target = format!("@f{}", random.usize(..callees));
            if is_indirect && random.u8(..4) == 0 {
                writeln!(calls, "%callee{step} = freeze void (i1, i32)* {target}").unwrap();
                target = format!("%callee{step}");
            }
            writeln!(calls, "call void {target}(i1 %writes, i32 %less)").unwrap();
        }
        writeln!(
            text,
            "define {head} void @f{function}(i1 %writes, i32 %fuel) {{ br i1 %writes, label %write, label %read\n\
             write:\n{writes} br label %on\nread:\n{reads} br label %on\n\
             on: %less = sub i32 %fuel, 1 %stop = icmp eq i32 %fuel, 0 br i1 %stop, label %end, label %call\n\
             call:\n{calls} br label %end\nend: ret void }}"
        )
        .unwrap();
    }
    let kernels = HELPERS..HELPERS + KERNELS;
    kernels.clone().for_each(|kernel| writeln!(text, "!{kernel} = !{{void (i1, i32)* @f{kernel}}}").unwrap());
    writeln!(
        text,
        "!julia.kernel = !{{{}}}",
        kernels.map(|kernel| format!("!{kernel}")).collect::<Vec<_>>().join(", ")
    )
    .unwrap();
    Program { space, text }
}

impl Program {
    fn for_target(&self, triple: &str, convention: &str) -> Ir {
        Ir::parse(format!("target triple = \"{triple}\"\n{}", self.text.replace("KERNEL", convention)))
    }

    /// Runs it on this machine, as a host that knows only the report. Local memory is written before it is read.
    fn output(&self, ir: &Ir, report: &Report, has_hook: bool) -> String {
        let mut text = Regex::new(r"source_filename .*|target .*|spir_(kernel|func)|declare .*@(print|base)\(.*")
            .unwrap()
            .replace_all(&ir.text(), "")
            .into_owned();
        let (space, mut main) = (self.space, String::new());
        let pointer = format!("i8 addrspace({space})*");
        let length = |block: &Block| block.size + if space == 3 { DYNAMIC_BYTES } else { 0 };
        let at = |index: usize, offset: u64| {
            // The start has just the alignment that the report asks for.
            let (block, ty) = (&report.blocks[index], "[1024 x i8]");
            format!(
                "{pointer} getelementptr ({ty}, {ty} addrspace({space})* @block{index}, i64 0, i64 {})",
                block.alignment + offset
            )
        };
        let mut launch = |kernel: &str, mut arguments: Vec<String>| {
            let mut added: Vec<_> = report
                .blocks
                .iter()
                .enumerate()
                .flat_map(|(index, block)| {
                    block.kernels.iter().filter(|(name, _)| name == kernel).map(move |&(_, position)| (position, index))
                })
                .collect();
            added.sort_unstable();
            for (position, index) in added {
                assert!(position.is_none_or(|position| position == arguments.len()));
                match position {
                    Some(_) => arguments.push(at(index, 0)),
                    None => writeln!(main, "store {}, {pointer}* @current", at(index, 0)).unwrap(),
                }
            }
            writeln!(main, "call void @{kernel}({})", arguments.join(", ")).unwrap();
        };
        report
            .blocks
            .first()
            .and_then(|block| block.initializer.as_ref())
            .into_iter()
            .for_each(|kernel| launch(kernel, Vec::new()));
        for kernel in HELPERS..HELPERS + KERNELS {
            for writes in if space == 3 { [true, false] } else { [false, true] } {
                launch(&format!("f{kernel}"), vec![format!("i1 {writes}"), "i32 4".into()]);
            }
        }
        for (index, block) in report.blocks.iter().enumerate() {
            writeln!(text, "@block{index} = addrspace({space}) global [1024 x i8] zeroinitializer, align 1024")
                .unwrap();
            for offset in length(block)..length(block) + GUARD {
                writeln!(
                    main,
                    "%g{index}.{offset} = load i8, {} call void @guard(i8 %g{index}.{offset})",
                    at(index, offset)
                )
                .unwrap();
            }
        }
        // Before packing, the arrays of unknown size are all one.
        let dynamic = Regex::new(r"(@v\d+) = external addrspace\(3\) global \[0 x i8\].*").unwrap();
        let alias = "$1 = alias [0 x i8], [0 x i8] addrspace(3)* bitcast ([64 x i8] addrspace(3)* @dynamic to [0 x i8] addrspace(3)*)";
        let hook =
            format!("define {pointer} @base() {{ %base = load {pointer}, {pointer}* @current ret {pointer} %base }}");
        // LLVM 15 goes by the first pointer type that it meets.
        let mode = if text.contains("@opaque_mode") { "declare void @opaque_first(ptr)" } else { "" };
        Ir::parse(format!(
            "{mode}\n{}\n@dynamic = addrspace(3) global [64 x i8] zeroinitializer, align 64 @current = global {pointer} null\n{}\n\
             @format = constant [5 x i8] c\"%ld\\0A\\00\" declare i32 @printf(i8*, ...)\n\
             define void @print(i64 %n) {{ call i32 (i8*, ...) @printf(i8* bitcast ([5 x i8]* @format to i8*), i64 %n) ret void }}\n\
             define void @guard(i8 %byte) {{ %kept = icmp eq i8 %byte, 0 br i1 %kept, label %end, label %lost\n\
               lost: call void @print(i64 -1) br label %end\nend: ret void }}\n\
             define i32 @main() {{\n{main} ret i32 0 }}",
            dynamic.replace_all(&text, alias),
            if has_hook { &hook } else { "" }
        ))
        .output()
    }
}

#[test]
fn programs_print_the_same_with_the_blocks_of_the_report() {
    let tables = Cell::new(0);
    for_each_seed(10, |random| {
        for (space, options) in [(3, ""), (3, "each"), (3, "hook=base"), (1, ""), (1, "each"), (1, "hook=base")] {
            let has_hook = options.starts_with("hook");
            let program = generate(random, space, true, has_hook);
            // A kernel that only metadata names may be called.
            let ir = program.for_target("spir64", "");
            let expected = program.output(&ir, &Report::default(), false);
            let report = ir.try_run(&format!("pack-variables<space={space};{options}>")).unwrap();
            // A declaration that nothing uses may stay.
            assert!(
                !ir.text().lines().any(|line| line.contains("@v") && !line.contains("= external")),
                "{}",
                ir.text()
            );
            assert!(
                program.output(&ir, &report, has_hook) == expected,
                "{options}\n{}\n{}\n{report:#?}",
                program.text,
                ir.text()
            );
            tables.set(tables.get() + usize::from(ir.text().contains(".offsets")));
        }
    });
    assert!(tables.get() > 0, "no program needed a table");
}

#[test]
fn no_block_is_larger_than_llvms() {
    let triple = "amdgcn-amd-amdhsa";
    // Older versions do not say the size.
    if llvm_major() < 17 || !has_back_end(&format!("target triple = \"{triple}\""), "comparing blocks with LLVM's") {
        return eprintln!("Skipped: comparing blocks with LLVM's");
    }
    let compared = Cell::new(0);
    for_each_seed(30, |random| {
        let ir = generate(random, 3, false, false).for_target(triple, "amdgpu_kernel");
        let theirs =
            run_with_input(llvm_tool("opt").args(["-S", "-passes=amdgpu-lower-module-lds"]), ir.text().as_bytes());
        assert!(theirs.status.success(), "{}", String::from_utf8_lossy(&theirs.stderr));
        let theirs = String::from_utf8(theirs.stdout).unwrap();
        let first_group = |pattern: String| Some(Regex::new(&pattern).unwrap().captures(&theirs)?[1].to_owned());
        for block in ir.try_run("pack-variables<space=local>").unwrap().blocks {
            let attributes = first_group(format!(r"define .*@{}\(.* (#\d+)", block.kernels[0].0));
            let size = attributes.and_then(|number| first_group(format!(r#"{number} = .*"amdgpu-lds-size"="(\d+)"#)));
            if let Some(size) = size {
                assert!(block.size <= size.parse().unwrap(), "{block:?} is larger than in\n{theirs}");
                compared.set(compared.get() + 1);
            }
        }
    });
    println!("compared {compared:?}");
    assert!(compared.get() > 20);
}
