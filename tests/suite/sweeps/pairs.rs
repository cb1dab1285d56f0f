//! Every ordered pair of passes, on programs that run.
//!
//! A pair shares one pass manager with the optimizer, which acts on each claim and each analysis that has turned false.

use super::part_of;
use crate::host::Ir;
use crate::random_kernel::{Mixing, generate};
use llvm_addrspaces::command_support::declarations;
use llvm_sys::LLVMTypeKind;
use llvm_sys::core::*;
use regex_lite::Regex;
use std::sync::LazyLock;

const SPIR: &str = "target datalayout = \"e-i64:64-G1-ni:10:11:12:13\"\ntarget triple = \"spir64\"\n";

/// The host's part. By its reserved name, lowering knows that it takes no number for an address.
const SHOW: &str = r#"
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(i8*, ...)
define void @__spirv_show(i32 %n) {
  call i32 (i8*, ...) @printf(i8* bitcast ([4 x i8]* @format to i8*), i32 %n)
  ret void
}"#;

/// How many programs take turns.
const PROGRAMS: usize = 8;

/// Room for any one buffer or block.
const BUFFER_BYTES: u32 = 1 << 16;

/// A pass that is not listed runs without options. The spaces are SPIR's.
const OPTIONS: &[(&str, &[&str])] = &[
    ("remap-addrspaces", &["11=12;12=11"]),
    ("lower-generic-pointers", &["whole-program", "logical;whole-program"]),
    (
        "retarget",
        &[
            "triple=nvptx64-nvidia-cuda;layout=e-i64:64;0=0;9=0;11=0;12=0",
            "triple=x86_64-unknown-linux-gnu;layout=e-i64:64;0=0;9=0;11=0;12=0;static-locals",
        ],
    ),
    ("move-globals", &["from=4;to=1;name=total"]),
    ("move-functions", &["to=9;name=f?;name=pick"]),
    ("move-params", &["from=4;to=1;kernels"]),
    ("move-allocas", &["to=4"]),
    ("pack-variables", &["space=local;name=tile", "space=global;name=cell"]),
    ("unpack-params", &["space=local"]),
    ("lower-base-pointers", &["spaces=0-12"]),
    ("split-derived-pointers", &["spaces=0-12", "spaces=0-12;through-casts"]),
];

/// What may be refused: a part of the pipeline, and a part of the reason.
const REFUSALS: &[(&str, &str)] = &[
    ("verify-ptrs-as-ints", "is outside the form"),
    ("triple=nvptx64", "space 3 points into a work group's local memory"),
    ("triple=nvptx64", "%again in @through_julias_space is made from a number"),
    ("triple=x86_64", "has no known space for global memory"),
    ("triple=x86_64", "has no space that is known to be"),
    ("triple=x86_64", "@kernel needs the base, and may be called from another module"),
    ("triple=x86_64", "nothing proves that its result"),
    ("replace-ptrs-with-ints", "is made from a number"),
    ("replace-ptrs-with-ints", "knows of no tags"),
    ("split-derived-pointers", "is made from a number. There a generic pointer can only be in registers"),
    ("lower-generic-pointers<whole-program>", "carries a number in a pointer"),
    ("lower-generic-pointers<logical", "relies on the bits of a pointer"),
];

/// Each declared pass, with each of its sets of options.
fn passes() -> Vec<String> {
    let spellings = |name: &'static str| {
        let options = OPTIONS.iter().find(|row| row.0 == name).map_or(&[""][..], |row| row.1);
        options.iter().map(move |options| if options.is_empty() { name.into() } else { format!("{name}<{options}>") })
    };
    declarations().flat_map(|pass| spellings(pass.name)).collect()
}

fn pipelines(first: &str, second: &str) -> [String; 3] {
    // The other targets' generic space is 0, and NVPTX's stack lies in 5.
    let second = match first.starts_with("retarget") {
        true => second.replace("from=4", "from=0").replace("to=4", "to=5"),
        false => second.into(),
    };
    // There the queries for a base take generic pointers too, which lowering would refuse.
    let needs_answers = first.starts_with("retarget") && second.starts_with("lower-generic");
    let second = if needs_answers { format!("lower-base-pointers<spaces=0>,{second}") } else { second };
    let o2 = "default<O2>";
    [
        format!("{o2},{first},{o2},{second},{o2}"),
        format!("{o2},{first},{second},{o2}"),
        format!("{first},{second},{o2}"),
    ]
}

struct Program {
    source: String,
    output: String,
}

impl Program {
    fn new(seed: usize, mixing: Mixing) -> Self {
        let generated = generate(&mut fastrand::Rng::with_seed(seed as u64), mixing);
        let own_print = Regex::new(r"@format = .*|declare i32 @printf.*|define void @print[^}]*}").unwrap();
        let generated = own_print.replace_all(&generated, "").replace("i32 @main", "internal i32 @generated");
        // Code that is not lowered could take the place of a weak function, or read a tag from an exported variable.
        let generated = generated.replace("define weak", "define").replace("@shared =", "@shared = internal");
        let source = [SPIR, &generated, include_str!("pairs.ll")].concat();
        let output = launch(&Ir::parse(&source)).unwrap();
        assert!(output.starts_with("42\n3\n13\n34\n40\n3\n7\n"), "{output}");
        Self { source, output }
    }

    fn check(&self, pipeline: &str) -> Result<(), String> {
        let ir = Ir::parse(&self.source);
        let is_expected =
            |refusal: &str| REFUSALS.iter().any(|row| pipeline.contains(row.0) && refusal.contains(row.1));
        match ir.try_run(pipeline).map_err(|error| error.to_string()) {
            Err(refusal) if is_expected(&refusal) => println!("refused: {refusal}"),
            Err(error) => return Err(error),
            Ok(_) if launch(&ir)? != self.output => return Err("it prints something else".into()),
            Ok(_) => {}
        }
        Ok(())
    }
}

/// What the kernel prints on this machine, where all spaces share their addresses.
fn launch(ir: &Ir) -> Result<String, String> {
    static FOREIGN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^target .*|^declare .*@__spirv_show\(.*|\b(spir|ptx)_(kernel|func|device)\b").unwrap()
    });
    let text = FOREIGN.replace_all(&ir.text(), "").replace("[0 x i8]", &format!("[{} x i8]", 8 * BUFFER_BYTES));
    let ir = Ir::parse(text + SHOW);
    // No back end knows these intrinsics.
    ir.run("lower-base-pointers<spaces=0-12>");
    add_host(&ir);
    ir.try_output()
}

/// Adds a `main` that gives each of the kernel's parameters zeroed memory of its own, as a pointer or as an offset.
fn add_host(ir: &Ir) {
    // SAFETY: all handles come from the live module, and the call has the kernel's own type.
    unsafe {
        let (context, kernel) = (LLVMGetModuleContext(ir.raw), ir.function("kernel").as_raw());
        let (int, unnamed) = (LLVMInt32TypeInContext(context), c"".as_ptr());
        let zeroed = |variable| {
            LLVMSetInitializer(variable, LLVMConstNull(LLVMGlobalGetValueType(variable)));
            LLVMSetAlignment(variable, 64);
            variable
        };
        let local_memory = LLVMGetNamedGlobal(ir.raw, c"__local_memory".as_ptr());
        if !local_memory.is_null() {
            zeroed(local_memory);
        }
        let buffer = || zeroed(LLVMAddGlobal(ir.raw, LLVMArrayType(int, BUFFER_BYTES / 4), c"buffer".as_ptr()));
        let argument = |index| match LLVMTypeOf(LLVMGetParam(kernel, index)) {
            ty if ty == int => LLVMConstInt(int, (index * BUFFER_BYTES).into(), 0),
            ty if LLVMGetTypeKind(ty) == LLVMTypeKind::LLVMIntegerTypeKind => LLVMConstPtrToInt(buffer(), ty),
            ty => LLVMConstPointerCast(buffer(), ty),
        };
        let mut arguments: Vec<_> = (0..LLVMCountParams(kernel)).map(argument).collect();
        let main = LLVMAddFunction(ir.raw, c"main".as_ptr(), LLVMFunctionType(int, std::ptr::null_mut(), 0, 0));
        let builder = LLVMCreateBuilderInContext(context);
        LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, main, unnamed));
        let ty = LLVMGlobalGetValueType(kernel);
        LLVMBuildCall2(builder, ty, kernel, arguments.as_mut_ptr(), arguments.len() as u32, unnamed);
        LLVMBuildRet(builder, LLVMConstNull(int));
        LLVMDisposeBuilder(builder);
    }
}

#[test]
fn each_pass_has_work_in_the_programs() {
    let program = Program::new(0, Mixing::InRegisters);
    let only_reads = |pass: &String| pass.starts_with("print<") || pass.starts_with("verify-");
    let is_idle = |pass: &String| !only_reads(pass) && !Ir::parse(&program.source).run(pass);
    assert_eq!(passes().into_iter().filter(is_idle).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn programs_print_the_same_after_each_pair() {
    let passes = passes();
    let pairs = passes.iter().flat_map(|first| passes.iter().flat_map(move |second| pipelines(first, second)));
    let cases = part_of(pairs.enumerate().collect(), 20);
    let programs: [[_; 2]; PROGRAMS] = std::array::from_fn(|seed| {
        [Mixing::Anywhere, Mixing::InRegisters].map(|mixing| LazyLock::new(move || Program::new(seed, mixing)))
    });
    let fault_of = |(number, pipeline): &(usize, String)| {
        let seed = number % PROGRAMS;
        println!("program {seed}: {pipeline}");
        // The logical form keeps no pointer in memory that others can see.
        let fault = programs[seed][usize::from(pipeline.contains("logical"))].check(pipeline).err()?;
        Some(format!("program {seed} after {pipeline}: {fault}"))
    };
    let shares = cases.chunks(cases.len().div_ceil(std::thread::available_parallelism().unwrap().get()));
    let faults: Vec<String> = std::thread::scope(|scope| {
        let start = |share| scope.spawn(move || <[_]>::iter(share).filter_map(fault_of).collect::<Vec<_>>());
        shares.map(start).collect::<Vec<_>>().into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    assert!(faults.is_empty(), "{} of {} went wrong: {faults:#?}", faults.len(), cases.len());
}
