//! Each option works alike from text, from Rust and from C. `tests/hosts/julia_options.jl` does the same for Julia.

use crate::host::{Ir, llvm_major};
use llvm_addrspaces::command_support::declarations;
use llvm_addrspaces::*;
use llvm_sys::error::{LLVMConsumeError, LLVMErrorRef};
use llvm_sys::prelude::LLVMModuleRef;
use regex_lite::Regex;
use std::ffi::{CString, c_char, c_void};
use std::path::Path;
use std::{fs, ptr};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

unsafe extern "C" {
    fn LLVMAddrspacesRunPass(
        module: LLVMModuleRef,
        pass: *const c_char,
        remap: *const c_void,
        predicate: *const c_void,
        new_space: *const c_void,
        data: *const c_void,
        report: *const c_void,
    ) -> LLVMErrorRef;
}

/// A file test that runs one pass.
struct Case {
    pass: String,
    options: String,
    source: String,
    is_for_this_llvm: bool,
}

fn cases() -> Vec<Case> {
    let children = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let [passes, versions] = [r"(?m)^; passes: ([a-z-]+)(?:<([^>]*)>)?$", r"(?m)^; llvm: (\d+)-(\d*)$"]
        .map(|text| Regex::new(text).unwrap());
    let case = |source: String| {
        let (found, range) = (passes.captures(&source)?, versions.captures(&source)?);
        let (pass, options) = (found[1].into(), found.get(2).map_or("", |options| options.as_str()).into());
        let is_for_this_llvm = (range[1].parse().unwrap()..=range[2].parse().unwrap_or(99)).contains(&llvm_major());
        Some(Case { pass, options, source, is_for_this_llvm })
    };
    let files = children(&Path::new(ROOT).join("tests/files")).flat_map(|folder| children(&folder));
    files.filter_map(|path| case(fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn each_option_has_a_file_test_and_stands_on_its_page() {
    let (cases, mut lacking) = (cases(), Vec::new());
    for pass in declarations() {
        let page = fs::read_to_string(Path::new(ROOT).join("docs").join(pass.page)).unwrap();
        let shares_the_page =
            |case: &&Case| declarations().any(|other| other.name == case.pass && other.page == pass.page);
        let entries: Vec<&str> =
            cases.iter().filter(shares_the_page).flat_map(|case| case.options.split(';')).collect();
        for option in pass.settings().iter().filter(|option| !option.key.is_empty()) {
            let is_tested = entries.iter().any(|entry| entry.split('=').next() == Some(&option.key));
            let is_described = ["`", "="].iter().any(|end| page.contains(&format!("`{}{end}", option.key)));
            lacking.extend((!is_tested).then(|| format!("no file test has {}<{}>", pass.name, option.key)));
            lacking.extend((!is_described).then(|| format!("{} lacks `{}`", pass.page, option.key)));
        }
    }
    assert!(lacking.is_empty(), "{lacking:#?}");
}

fn from_rust(module: &mut Module, Case { pass, options, .. }: &Case) -> Result<(), Error> {
    match &**pass {
        "remove-julia-addrspaces" => drop(remove_julia_addrspaces_with(module, &options.parse()?)?),
        "remove-addrspaces" => drop(remove_addrspaces_with(module, |_| 0, &options.parse()?)?),
        "remap-addrspaces" => {
            let (rows, others): (Vec<_>, Vec<_>) =
                options.split(';').partition(|entry| entry.starts_with(char::is_numeric));
            let target = |row: &&str, space| {
                let numbers: Vec<u32> = row.split(['-', '=']).map(|number| number.parse().unwrap()).collect();
                (numbers[0]..=numbers[numbers.len() - 2]).contains(&space).then(|| numbers[numbers.len() - 1])
            };
            let map = |space| rows.iter().find_map(|row| target(row, space)).unwrap_or(space);
            remove_addrspaces_with(module, map, &others.join(";").parse()?)?;
        }
        "remove-ni" => drop(remove_ni(module)?),
        "propagate-julia-addrspaces" => {
            let bounds: Vec<u32> = options.split(['=', '-']).filter_map(|bound| bound.parse().ok()).collect();
            propagate_addrspaces(module, *bounds.first().unwrap_or(&10)..=*bounds.last().unwrap_or(&13))?;
        }
        "narrow-addrspaces" => drop(narrow_addrspaces(module, &options.parse()?)?),
        "lower-generic-pointers" => drop(lower_generic_pointers(module, &options.parse()?)?),
        "retarget" => drop(retarget(module, &options.parse()?)?),
        "move-globals" => drop(move_globals(module, &options.parse()?, |_| true)?),
        "move-functions" => drop(move_functions(module, &options.parse()?, |_| true)?),
        "move-params" => drop(move_params(module, &options.parse()?, |_| true)?),
        "move-allocas" => drop(move_allocas(module, &options.parse()?, |_| true)?),
        "pack-variables" => drop(pack_variables(module, &options.parse()?, |_| true)?),
        "unpack-params" => drop(unpack_params(module, &options.parse()?)?),
        "lower-base-pointers" => drop(lower_base_pointers(module, &options.parse()?)?),
        "split-derived-pointers" => drop(split_derived_pointers(module, &options.parse()?)?),
        "replace-ptrs-with-ints" => drop(replace_ptrs_with_ints(module, &options.parse()?)?),
        "verify-ptrs-as-ints" => verify_ptrs_as_ints(module, &options.parse()?)?,
        _ => panic!("name the Rust function of {pass} here"),
    }
    Ok(())
}

fn from_c(ir: &Ir, text: &str) -> bool {
    let (text, none) = (CString::new(text).unwrap(), ptr::null());
    // SAFETY: the module is live, the other arguments may be null, and an error is ours.
    unsafe {
        let error = LLVMAddrspacesRunPass(ir.raw, text.as_ptr(), none, none, none, none, none);
        (!error.is_null()).then(|| LLVMConsumeError(error)).is_none()
    }
}

#[test]
fn rust_and_c_do_what_the_text_does() {
    let cases: Vec<Case> = cases().into_iter().filter(|case| case.is_for_this_llvm).collect();
    assert!(cases.len() > 150);
    for case in &cases {
        let text = format!("{}<{}>", case.pass, case.options);
        let outcome = |run: &dyn Fn(&Ir) -> bool| {
            let ir = Ir::parse(&case.source);
            (run(&ir), ir.text())
        };
        let wanted = outcome(&|ir| ir.try_run(&text).is_ok());
        assert_eq!(outcome(&|ir| from_rust(&mut ir.module(), case).is_ok()), wanted, "{text} from Rust");
        assert_eq!(outcome(&|ir| from_c(ir, &text)), wanted, "{text} from C");
    }
}

#[test]
fn a_builder_method_sets_what_the_text_does() {
    let moves =
        MoveOptions::to(2).from(1).function(["f*", "g"]).index([0, 3]).kernels(true).address_taken(AddressTaken::Skip);
    assert_eq!(moves, "to=2;from=1;function=f*;function=g;index=0;index=3;kernels;address-taken=skip".parse().unwrap());
    assert_eq!(
        RemoveOptions::default().force(true).max_threads(2),
        "force=true;threads=2;keep-code=false".parse().unwrap()
    );
    assert_eq!(RetargetOptions::to("spir").map_space(7, 3).map_space(7, 1), "7=1;triple=spir".parse().unwrap());
    assert_eq!(BasePointerOptions::julia().spaces([1..=2]), "julia;spaces=1-2".parse().unwrap());
}

#[test]
fn what_is_an_error_in_text_is_one_everywhere() {
    let ir = Ir::parse("target triple = \"spir64\" @g = global i8 0");
    let disagreeing = NarrowOptions::default().no_clone(true).clone_limit(4);
    for (text, in_rust) in [
        ("narrow-addrspaces<no-clone;clone-limit=4>", narrow_addrspaces(&mut ir.module(), &disagreeing).err()),
        ("move-globals<to=1;index=0>", move_globals(&mut ir.module(), &MoveOptions::to(1).index([0]), |_| true).err()),
        (
            "move-globals<to=1;name=[a>",
            move_globals(&mut ir.module(), &MoveOptions::to(1).name(["[a"]), |_| true).err(),
        ),
        ("move-globals", move_globals(&mut ir.module(), &MoveOptions::default(), |_| true).err()),
        ("retarget", retarget(&mut ir.module(), &RetargetOptions::default()).err()),
    ] {
        let kinds = [ir.try_run(text).err(), in_rust].map(|error| error.map(|error| error.kind()));
        assert!(kinds == [Some(ErrorKind::InvalidArgument); 2] && !from_c(&ir, text), "{text}: {kinds:?}");
    }
}
