//! Narrowed programs under `lli`. Every cast is a no-op there, so each access is checked against its space's arena.

use crate::for_each_seed;
use crate::host::Ir;
use crate::random_kernel::{ARENA_LENGTH, ARENAS, Mixing, generate, generate_kernel};
use llvm_addrspaces::{NarrowOptions, narrow_addrspaces};
use regex_lite::Regex;
use std::fmt::Write;

const SPIR: &str = "target triple = \"spir64\"\n";
pub const WRONG_SPACE: &str = "-1";

/// The program for this machine. It prints `WRONG_SPACE` ahead of each access outside the arena of its pointer's type.
pub fn checked(ir: &Ir) -> Ir {
    let access =
        Regex::new(r"(?:load i32|store i32 [^, ]+), ((?:ptr|i32)(?: addrspace\((\d)\))?\*? .*?), align").unwrap();
    let mut text = String::new();
    for (number, line) in ir.text().lines().enumerate().filter(|(_, line)| !line.starts_with("target ")) {
        if let Some(found) =
            access.captures(line).filter(|found| found.get(2).is_none_or(|space| space.as_str() != "4"))
        {
            let (pointer, space) = (&found[1], found.get(2).map_or("0", |space| space.as_str()));
            writeln!(
                text,
                "%checked{number} = ptrtoint {pointer} to i64\ncall void @check{space}(i64 %checked{number})"
            )
            .unwrap();
        }
        writeln!(text, "{line}").unwrap();
    }
    for space in ARENAS {
        let declared = Regex::new(&format!(r"@arena{space} = (?:\w+ )*(addrspace\(\d\))?")).unwrap();
        let own = declared.captures(&text).unwrap().get(1).map_or("", |own| own.as_str()).to_owned();
        writeln!(
            text,
            "define void @check{space}(i64 %address) {{
               %offset = sub i64 %address, ptrtoint ([{ARENA_LENGTH} x i32] {own}* @arena{space} to i64)
               %is_inside = icmp ult i64 %offset, {}
               br i1 %is_inside, label %done, label %wrong
             wrong:
               call void @print(i64 {WRONG_SPACE})
               br label %done
             done:
               ret void
             }}",
            4 * ARENA_LENGTH
        )
        .unwrap();
    }
    Ir::parse(text)
}

#[test]
fn programs_print_the_same_and_stay_in_their_arenas() {
    for_each_seed(8, |random| {
        let mixing = if random.bool() { Mixing::Anywhere } else { Mixing::Never };
        let source = generate_kernel(random, mixing);
        let expected = Ir::parse(&source).output();
        for level in ["O0", "O1", "O2"] {
            let ir = Ir::parse(random.choice(["", SPIR]).unwrap().to_owned() + &source);
            ir.run(&format!("default<{level}>"));
            let pass = format!(
                "narrow-addrspaces<generic=4;{}>",
                random.choice(["", "", "no-clone", "clone-limit=2"]).unwrap()
            );
            ir.run(&pass);
            assert!(checked(&ir).output() == expected, "after {level} and {pass}:\n{}", ir.text());
            // The optimizer shows what has become undefined.
            let optimized = Ir::parse(ir.text().replace(SPIR, ""));
            optimized.run("default<O2>");
            assert!(optimized.output() == expected, "after {level}, {pass} and O2:\n{}", ir.text());
        }
    });
}

#[test]
fn the_check_catches_a_wrong_space() {
    for_each_seed(2, |random| {
        let ir = Ir::parse(generate(random, Mixing::Never));
        ir.run("narrow-addrspaces<generic=4>");
        let is_wrong = || checked(&ir).output().lines().any(|line| line == WRONG_SPACE);
        assert!(!is_wrong());
        ir.run("remap-addrspaces<1=3;3=0;0=1>,remap-addrspaces<1=0>");
        assert!(is_wrong());
    });
}

#[test]
fn nothing_stays_generic_where_the_calls_tell_every_space() {
    for_each_seed(60, |random| {
        let ir = Ir::parse(SPIR.to_owned() + &generate(random, Mixing::Never));
        ir.run("narrow-addrspaces<complete>,globaldce");
        let text = ir.text();
        // With typed pointers a stack struct keeps its type, and its fields are accessed through a cast.
        let values = text.replace("addrspace(4)* }", "").replace("bitcast i32 addrspace(4)**", "");
        let left = values.lines().find(|line| line.contains("addrspace(4)") && !line.starts_with("@shared"));
        assert_eq!(left, None, "in\n{text}");
    });
}

#[test]
fn results_repeat_and_settle_and_what_stays_generic_is_reported() {
    for_each_seed(60, |random| {
        let source = random.choice(["", SPIR]).unwrap().to_owned() + &generate_kernel(random, Mixing::Anywhere);
        let options = NarrowOptions::default().generic(4).clone_limit(random.choice([0, 1, 3, 16]).unwrap());
        let (ir, twin) = (Ir::parse(&source), Ir::parse(&source));
        let before = ir.text();
        let refusal = narrow_addrspaces(&mut ir.module(), &options.clone().complete(true)).err();
        assert!(refusal.is_none() || ir.text() == before);

        let report = narrow_addrspaces(&mut twin.module(), &options).unwrap();
        assert_eq!(refusal.is_some(), !report.generic_pointers.is_empty());
        let has_generic_access = Regex::new(r"load i32, \w+ addrspace\(4\)").unwrap().is_match(&twin.text());
        assert!(refusal.is_some() || !has_generic_access);
        for _ in 0..2 {
            narrow_addrspaces(&mut ir.module(), &options).unwrap();
            assert!(ir.text() == twin.text(), "{options:?} gave\n{}\nand then\n{}", twin.text(), ir.text());
        }
    });
}
