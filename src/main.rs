//! The `llvm-addrspaces` command.

#![forbid(unsafe_code)]

use clap::Parser;
use llvm_addrspaces::Report;
use llvm_addrspaces::command_support::{LLVM_MAJOR, LoadedModule, describe_passes, exit_on_fatal_error};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, iter};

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

    /// Say on standard error which spaces were mapped and how many casts went
    #[arg(long)]
    stats: bool,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), String> {
    let input = name_of(&arguments.input, "<stdin>");
    exit_on_fatal_error(format!("error: {input}: "));
    let bytes = read(&arguments.input).map_err(|error| format!("cannot read {input}: {error}"))?;
    // LLVM's message starts with the file and the position, and then repeats our "error".
    let mut module = LoadedModule::parse(&input, &bytes).map_err(|problem| problem.replacen(" error:", "", 1))?;
    module.verify().map_err(|problem| format!("{input}: not valid IR: {problem}"))?;
    let report = module.run_pipeline(&arguments.passes).map_err(|error| format!("{input}: {error}"))?;
    module.verify().map_err(|problem| format!("{input}: the passes gave invalid IR: {problem}"))?;

    let wants_bitcode = arguments.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bc"));
    let result = if wants_bitcode { module.to_bitcode() } else { module.to_text() };
    write(&arguments.output, &result)
        .map_err(|error| format!("cannot write {}: {error}", name_of(&arguments.output, "<stdout>")))?;
    if arguments.stats {
        eprint!("{}", statistics(&report));
    }
    Ok(())
}

fn name_of(path: &Path, stream: &str) -> String {
    if path == Path::new(STANDARD_STREAM) { stream.into() } else { path.display().to_string() }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path == Path::new(STANDARD_STREAM) {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes = fs::read(path)?;
    }
    // Windows tools save text with a byte order mark, which LLVM does not read.
    Ok(match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    })
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path == Path::new(STANDARD_STREAM) || path == Path::new("/dev/stdout") {
        let written = io::stdout().write_all(bytes);
        return written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) });
    }
    let Some(existing) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else { return fs::write(path, bytes) };
    // An existing file is replaced in one step, so a failed write leaves it as it was.
    let path = path.canonicalize()?;
    let mut replacement = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    replacement.write_all(bytes)?;
    replacement.as_file().set_permissions(existing.permissions())?;
    replacement.persist(&path).map(drop).map_err(|failure| failure.error)
}

fn statistics(report: &Report) -> String {
    let mapped = report.mapped_spaces.iter().map(|(from, to)| format!("mapped address space {from} to {to}\n"));
    let none = report.mapped_spaces.is_empty().then(|| "mapped no address space\n".into());
    let casts = if report.casts_removed == 1 { "cast" } else { "casts" };
    mapped.chain(none).chain(iter::once(format!("removed {} {casts}\n", report.casts_removed))).collect()
}
