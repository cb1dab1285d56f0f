//! The `llvm-addrspaces` command.

#![forbid(unsafe_code)]

mod input;
mod output;
mod report;

use clap::Parser;
use llvm_addrspaces::command_support::{LLVM_MAJOR, LoadedModule, STACK_MIB, declarations, layout_of, run_guarded};
use llvm_addrspaces::run_pipeline;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const STANDARD_STREAM: &str = "-";

const EXAMPLES: &str = "\
Examples:
  llvm-addrspaces julia.ll
  llvm-addrspaces -p 'remove-julia-addrspaces,remove-ni,default<O2>' image.bc -o stripped.bc
  llvm-addrspaces -p 'remap-addrspaces<1=2;2=1>' --stats - < kernel.ll";

/// Changes how LLVM IR represents pointers.
#[derive(Parser)]
#[command(
    version,
    long_version = format!("{} (LLVM {LLVM_MAJOR})", env!("CARGO_PKG_VERSION")),
    after_help = format!("Passes:\n{}\n{EXAMPLES}", describe_passes()),
)]
struct Arguments {
    /// The passes to run, separated by commas; LLVM's own may be among them
    #[arg(short, long, value_name = "PIPELINE", default_value = "remove-julia-addrspaces")]
    passes: String,

    /// IR as text or bitcode, or - for standard input
    input: PathBuf,

    /// Where to write the result: bitcode for a .bc name, otherwise text
    #[arg(short, long, default_value = STANDARD_STREAM)]
    output: PathBuf,

    /// Say on standard error which spaces were mapped, how many casts went, what stays generic, which filters
    /// match nothing, and which blocks the host has to provide
    #[arg(long)]
    stats: bool,

    /// Write all that as JSON, with how to launch each kernel; - is standard output
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

/// Each pass, and its options unless the one before it has the same.
fn describe_passes() -> String {
    let (mut text, mut previous) = (String::new(), Vec::new());
    for pass in declarations() {
        let options: Vec<_> =
            pass.settings().iter().map(|option| format!("    {:21} {}\n", option.form, option.help)).collect();
        text += &format!("  {}: {}\n", pass.name, pass.summary);
        text += &if options == previous { "    It has the same options.\n".into() } else { options.concat() };
        previous = options;
    }
    text
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let input = name_of(&arguments.input, "<stdin>");
    let outcome = run_guarded(format!("error: {input}: "), || run(&arguments, &input));
    match outcome.unwrap_or_else(|error| Err(format!("cannot start a thread with a stack of {STACK_MIB} MiB: {error}")))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments, input: &str) -> Result<(), String> {
    let real_path = |path: &Path| path.canonicalize().ok().filter(|real| real.is_file());
    if arguments.report.as_deref().and_then(real_path).is_some_and(|report| Some(report) == real_path(&arguments.input))
    {
        return Err(format!("the report would replace {input}; give it a file of its own"));
    }
    let bytes = input::read(&arguments.input).map_err(|error| format!("cannot read {input}: {error}"))?;
    let mut module = LoadedModule::parse(input, &bytes, layout_of)?;
    if module.lacks_its_layout() {
        return Err(format!(
            "{input}: the triple's pointers have less than 64 bits, and this LLVM has no layout for it; add `target datalayout`"
        ));
    }
    module.verify().map_err(|problem| format!("{input}: not valid IR: {problem}"))?;
    let report = run_pipeline(&mut module.0, &arguments.passes).map_err(|error| format!("{input}: {error}"))?;
    module.verify().map_err(|problem| format!("{input}: the passes gave invalid IR: {problem}"))?;

    let wants_bitcode = arguments.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bc"));
    let result = if wants_bitcode { module.to_bitcode() } else { module.to_text() };
    let json = arguments.report.as_deref().map(|path| (path, report::as_json(&report).into_bytes()));
    let files: Vec<(&Path, Vec<u8>)> = [(&*arguments.output, result)].into_iter().chain(json).collect();
    output::write_all(&files)
        .map_err(|(path, error)| format!("cannot write {}: {error}", name_of(path, "<stdout>")))?;
    if arguments.stats {
        eprint!("{}", report::statistics(&report));
    }
    Ok(())
}

fn name_of(path: &Path, stream: &str) -> String {
    if path == Path::new(STANDARD_STREAM) { stream.into() } else { path.display().to_string() }
}
