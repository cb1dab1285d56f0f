//! Programs that pass generic pointers, in space 4, through calls, loops, recursion and the stack.
//!
//! Each other space has one arena, and only the arenas are accessed as `i32`.

use crate::pointer_mode;
use fastrand::Rng;
use std::fmt::Write;

pub const ARENAS: [u32; 3] = [0, 1, 3];
pub const ARENA_LENGTH: u32 = 4096;

const GENERIC: &str = "i32 addrspace(4)*";
const PAIR: &str = "{ i64, i32 addrspace(4)* }";
const FUNCTIONS: usize = 5;

/// The pointers of one family are in one space in each call, or null.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Parameter(usize),
    Arena(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mixing {
    /// Every space follows from the calls.
    Never,
    /// Families meet in registers, on the stack and in calls of any kind.
    InRegisters,
    /// Pointers also go through other memory, and through integers.
    Anywhere,
}

struct Writer<'a> {
    random: &'a mut Rng,
    mixes: bool,
    escapes: bool,
    is_kernel: bool,
    results: Vec<Family>,
    text: String,
    slots: String,
    /// Small functions and tables, each for one place in the code.
    helpers: String,
    block: String,
    count: usize,
    pointers: Vec<(String, Family)>,
}

pub fn generate(random: &mut Rng, mixing: Mixing) -> String {
    write(random, mixing, false)
}

/// The program is a kernel, which also gets a pointer in a struct from its host.
pub fn generate_kernel(random: &mut Rng, mixing: Mixing) -> String {
    write(random, mixing, true)
}

fn write(random: &mut Rng, mixing: Mixing, is_kernel: bool) -> String {
    let (mixes, escapes) = (mixing != Mixing::Never, mixing == Mixing::Anywhere);
    let mut module = String::from(pointer_mode(random));
    for space in ARENAS {
        // A GPU's local memory has no initial value. On this machine it starts with zeros all the same.
        let content = if space == 3 { "undef" } else { "zeroinitializer" };
        writeln!(module, "@arena{space} = addrspace({space}) global [{ARENA_LENGTH} x i32] {content}, align 16")
            .unwrap();
    }
    module += &format!(
        "@shared = global {GENERIC} null\n@format = constant [5 x i8] c\"%ld\\0A\\00\"\n\
         declare i32 @printf(i8*, ...)\ndeclare {GENERIC} @llvm.ptrmask.p4i32.i64({GENERIC}, i64)\n\
         define void @print(i64 %n) noinline {{\n\
           call i32 (i8*, ...) @printf(i8* bitcast ([5 x i8]* @format to i8*), i64 %n)\nret void\n}}\n"
    );
    let families = [Family::Parameter(0), Family::Parameter(1), Family::Arena(1)];
    let results = (0..FUNCTIONS).map(|_| random.choice(families).unwrap()).collect();
    let (text, slots, helpers, block, count, pointers) = Default::default();
    let mut writer =
        Writer { random, mixes, escapes, is_kernel, results, text, slots, helpers, block, count, pointers };
    for index in 0..FUNCTIONS {
        let linkage =
            if mixes { writer.random.choice(["internal", "", "linkonce_odr", "weak"]).unwrap() } else { "internal" };
        let body = writer.body(Some(index));
        writeln!(
            module,
            "define {linkage} {GENERIC} @f{index}({GENERIC} %p0, {GENERIC} %p1, i64 %fuel) noinline {{\n{body}}}"
        )
        .unwrap();
    }
    let body = writer.body(None);
    module + &writer.helpers + &if is_kernel { launch_of(&body) } else { format!("define i32 @main() {{\n{body}}}\n") }
}

/// `main` is the host. It puts a global pointer into a kernel's struct, and calls in a way that no pass sees through.
fn launch_of(body: &str) -> String {
    let (kernel, arena) = (format!("i32 ({PAIR}*)*"), format!("[{ARENA_LENGTH} x i32]"));
    format!(
        "define i32 @kernel({PAIR}* byval({PAIR}) %given) {{\n{body}}}
         @launch = global {kernel} @kernel
         define i32 @main() {{
           %words = alloca {{ i64, i32 addrspace(1)* }}
           %field = getelementptr {{ i64, i32 addrspace(1)* }}, {{ i64, i32 addrspace(1)* }}* %words, i64 0, i32 1
           %buffer = getelementptr {arena}, {arena} addrspace(1)* @arena1, i64 0, i64 1000
           store i32 addrspace(1)* %buffer, i32 addrspace(1)** %field
           %given = bitcast {{ i64, i32 addrspace(1)* }}* %words to {PAIR}*
           %kernel = load volatile {kernel}, {kernel}* @launch
           %status = call i32 %kernel({PAIR}* byval({PAIR}) %given)
           ret i32 %status
         }}
         !julia.kernel = !{{!0}}
         !0 = !{{{kernel} @kernel}}\n"
    )
}

fn middle_of_arena(space: u32) -> String {
    let arena = format!("[{ARENA_LENGTH} x i32]");
    format!(
        "getelementptr inbounds ({arena}, {arena} addrspace({space})* @arena{space}, i64 0, i64 {})",
        ARENA_LENGTH / 2
    )
}

fn field_of_pair() -> String {
    format!("%field = getelementptr inbounds {PAIR}, {PAIR}* %pair, i64 0, i32 1")
}

impl Writer<'_> {
    fn line(&mut self, line: String) {
        writeln!(self.text, "  {line}").unwrap();
    }

    fn name(&mut self) -> String {
        self.count += 1;
        format!("v{}", self.count)
    }

    fn value(&mut self, operation: String) -> String {
        let name = self.name();
        self.line(format!("%{name} = {operation}"));
        format!("%{name}")
    }

    fn start(&mut self, block: &str) {
        writeln!(self.text, "{block}:").unwrap();
        self.block = block.into();
    }

    fn body(&mut self, function: Option<usize>) -> String {
        let parameters = function.iter().flat_map(|_| 0..2);
        self.pointers = parameters.map(|index| (format!("%p{index}"), Family::Parameter(index))).collect();
        self.block = "entry".into();
        if function.is_none() {
            self.line("%fuel = add i64 0, 3".into());
        }
        ARENAS.into_iter().for_each(|space| self.cast_from(space));
        if function.is_none() && self.is_kernel {
            let from_host = self.field_by_helper("%given", "internal");
            self.pointers.push((from_host, Family::Arena(1)));
        }
        let mut calls = if function.is_none() { 6 } else { 2 };
        for _ in 0..12 {
            match self.random.u8(..3) {
                0 if calls > 0 => (calls, _) = (calls - 1, self.call()),
                0 | 1 => self.derive(),
                _ => self.observe(),
            }
        }
        // So that each function is reached.
        (0..FUNCTIONS).filter(|_| function.is_none()).for_each(|callee| self.call_of(callee));
        self.observe();
        let result =
            function.map_or("i32 0".into(), |index| format!("{GENERIC} {}", self.partner(self.results[index])));
        self.line(format!("ret {result}"));
        format!("entry:\n{}{}", std::mem::take(&mut self.slots), std::mem::take(&mut self.text))
    }

    fn cast_from(&mut self, space: u32) {
        let (own, start) = (format!("i32 addrspace({space})*"), middle_of_arena(space));
        let pointer = match self.random.bool() {
            true => format!("addrspacecast ({own} {start} to {GENERIC})"),
            false => self.value(format!("addrspacecast {own} {start} to {GENERIC}")),
        };
        self.pointers.push((pointer, Family::Arena(space)));
    }

    fn any(&mut self) -> (String, Family) {
        let newest = self.pointers.len() - 1;
        self.pointers[if self.random.bool() { newest } else { self.random.usize(..=newest) }].clone()
    }

    fn member(&mut self, family: Family) -> String {
        let members: Vec<_> = self.pointers.iter().filter(|(_, own)| *own == family).collect();
        self.random.choice(members).unwrap().0.clone()
    }

    /// What may meet a pointer of `family`.
    fn partner(&mut self, family: Family) -> String {
        match self.random.u8(..8) {
            0 => "null".into(),
            1 if self.mixes => self.any().0,
            _ => self.member(family),
        }
    }

    fn condition(&mut self) -> String {
        let limit = self.random.u8(..4);
        self.value(format!("icmp ult i64 %fuel, {limit}"))
    }

    /// Runs `inside` unless `skips` holds, and gives its pointer or else `otherwise`.
    fn unless(&mut self, skips: String, otherwise: &str, inside: impl FnOnce(&mut Self) -> String) -> String {
        let (before, body, after) = (self.block.clone(), self.name(), self.name());
        self.line(format!("br i1 {skips}, label %{after}, label %{body}"));
        self.start(&body);
        let (pointer, last) = (inside(self), self.block.clone());
        self.line(format!("br label %{after}"));
        self.start(&after);
        self.value(format!("phi {GENERIC} [ {otherwise}, %{before} ], [ {pointer}, %{last} ]"))
    }

    fn unless_null(&mut self, pointer: &str, inside: impl FnOnce(&mut Self) -> String) -> String {
        let is_null = self.value(format!("icmp eq {GENERIC} {pointer}, null"));
        self.unless(is_null, "null", inside)
    }

    fn call(&mut self) {
        let callee = self.random.usize(..FUNCTIONS);
        self.call_of(callee);
    }

    fn call_of(&mut self, callee: usize) {
        let arguments = [self.any().1, self.any().1].map(|family| (self.partner(family), family));
        let family = match self.results[callee] {
            Family::Parameter(index) => arguments[index].1,
            arena => arena,
        };
        let (is_spent, otherwise) = (self.value("icmp eq i64 %fuel, 0".into()), self.partner(family));
        let result = self.unless(is_spent, &otherwise, |writer| {
            let (fuel, mut target) = (writer.value("sub i64 %fuel, 1".into()), format!("@f{callee}"));
            if writer.mixes && writer.random.u8(..12) == 0 {
                target = writer.value(format!("freeze {GENERIC} ({GENERIC}, {GENERIC}, i64)* {target}"));
            }
            writer.value(format!(
                "call {GENERIC} {target}({GENERIC} {}, {GENERIC} {}, i64 {fuel})",
                arguments[0].0, arguments[1].0
            ))
        });
        self.pointers.push((result, family));
    }

    fn slot(&mut self, ty: &str) -> String {
        let name = self.name();
        writeln!(self.slots, "  %{name} = alloca {ty}").unwrap();
        format!("%{name}")
    }

    fn derive(&mut self) {
        let (pointer, family) = self.any();
        let (other, pair) = (self.partner(family), PAIR);
        let derived = match self.random.u8(..if self.escapes { 15 } else { 9 }) {
            0 => self.unless_null(&pointer, |writer| {
                let offset = writer.random.i8(-2..3);
                writer.value(format!("getelementptr inbounds i32, {GENERIC} {pointer}, i64 {offset}"))
            }),
            1 => {
                let condition = self.condition();
                self.value(format!("select i1 {condition}, {GENERIC} {pointer}, {GENERIC} {other}"))
            }
            2 => self.value(format!("freeze {GENERIC} {pointer}")),
            3 => self.unless_null(&pointer, |writer| {
                writer.value(format!("call {GENERIC} @llvm.ptrmask.p4i32.i64({GENERIC} {pointer}, i64 -8)"))
            }),
            4 => self.unless_null(&pointer, |writer| writer.walk(&pointer)),
            5 => {
                let whole = self.value(format!("insertvalue {pair} zeroinitializer, {GENERIC} {pointer}, 1"));
                self.value(format!("extractvalue {pair} {whole}, 1"))
            }
            6 => {
                let vector = format!("<2 x {GENERIC}>");
                let half = self.value(format!("insertelement {vector} poison, {GENERIC} {pointer}, i64 0"));
                let full = self.value(format!("insertelement {vector} {half}, {GENERIC} {other}, i64 1"));
                let lane = self.value("and i64 %fuel, 1".into());
                self.value(format!("extractelement {vector} {full}, i64 {lane}"))
            }
            7 => {
                let slot = self.slot(GENERIC);
                self.through(&slot, [&other, &pointer])
            }
            8 => {
                let slot = self.slot(pair);
                let field = self.value(format!("getelementptr inbounds {pair}, {pair}* {slot}, i64 0, i32 1"));
                self.through(&field, [&other, &pointer])
            }
            9 => self.through("@shared", [&other, &pointer]),
            10 | 11 => self.through_helpers([&other, &pointer]),
            12 => self.unless_null(&pointer, |writer| writer.swizzled(&pointer)),
            13 if family == Family::Arena(1) => self.out_of_a_table(),
            _ => {
                let number = self.value(format!("ptrtoint {GENERIC} {pointer} to i64"));
                self.value(format!("inttoptr i64 {number} to {GENERIC}"))
            }
        };
        self.pointers.push((derived, family));
    }

    fn through(&mut self, address: &str, pointers: [&str; 2]) -> String {
        pointers.iter().for_each(|pointer| self.line(format!("store {GENERIC} {pointer}, {GENERIC}* {address}")));
        self.value(format!("load {GENERIC}, {GENERIC}* {address}"))
    }

    /// Defines a function with one block, and gives its name.
    fn helper(&mut self, linkage: &str, result: &str, parameters: &str, body: &str) -> String {
        let name = self.name();
        writeln!(self.helpers, "define {linkage} {result} @{name}({parameters}) noinline {{\n{body}\n}}").unwrap();
        format!("@{name}")
    }

    fn field_by_helper(&mut self, pair: &str, linkage: &str) -> String {
        let body = format!("{}\n%p = load {GENERIC}, {GENERIC}* %field\nret {GENERIC} %p", field_of_pair());
        let getter = self.helper(linkage, GENERIC, &format!("{PAIR}* %pair"), &body);
        self.value(format!("call {GENERIC} {getter}({PAIR}* {pair})"))
    }

    /// Helpers write a struct on the stack and read a copy of it.
    fn through_helpers(&mut self, pointers: [&str; 2]) -> String {
        let [pair, copy] = [PAIR; 2].map(|ty| self.slot(ty));
        let mut linkage = || self.random.choice(["internal", "internal", "internal", "linkonce_odr", "weak"]).unwrap();
        let (of_setter, of_getter) = (linkage(), linkage());
        let body = format!("{}\nstore {GENERIC} %p, {GENERIC}* %field\nret void", field_of_pair());
        let setter = self.helper(of_setter, "void", &format!("{PAIR}* %pair, {GENERIC} %p"), &body);
        pointers
            .iter()
            .for_each(|pointer| self.line(format!("call void {setter}({PAIR}* {pair}, {GENERIC} {pointer})")));
        let moved = self.random.choice([PAIR, "<2 x i64>", "i128"]).unwrap();
        let [from, to] = [&pair, &copy].map(|slot| self.value(format!("bitcast {PAIR}* {slot} to {moved}*")));
        let count = self.value(format!("bitcast {PAIR}* {pair} to i64*"));
        self.line(format!("store i64 1, i64* {count}"));
        let whole = self.value(format!("load {moved}, {moved}* {from}, align 8"));
        self.line(format!("store {moved} {whole}, {moved}* {to}, align 8"));
        self.field_by_helper(&copy, of_getter)
    }

    /// The neighbour of an element, by way of a number that a helper changes.
    fn swizzled(&mut self, pointer: &str) -> String {
        let number = self.value(format!("ptrtoint {GENERIC} {pointer} to i64"));
        let changed = match self.random.choice(["", "internal", "weak"]).unwrap() {
            "" => self.value(format!("xor i64 {number}, 4")),
            linkage => {
                let helper = self.helper(linkage, "i64", "i64 %n", "%changed = xor i64 %n, 4\nret i64 %changed");
                self.value(format!("call i64 {helper}(i64 {number})"))
            }
        };
        self.value(format!("inttoptr i64 {changed} to {GENERIC}"))
    }

    fn out_of_a_table(&mut self) -> String {
        let (name, table) = (self.name(), format!("[2 x {GENERIC}]"));
        let entry = format!("{GENERIC} addrspacecast (i32 addrspace(1)* {} to {GENERIC})", middle_of_arena(1));
        let linkage = self.random.choice(["internal", ""]).unwrap();
        writeln!(self.helpers, "@{name} = {linkage} constant {table} [{entry}, {GENERIC} null]").unwrap();
        let index = self.value("and i64 %fuel, 1".into());
        let place = self.value(format!("getelementptr inbounds {table}, {table}* @{name}, i64 0, i64 {index}"));
        self.value(format!("load {GENERIC}, {GENERIC}* {place}"))
    }

    /// A loop over three elements, which prints how far it got.
    fn walk(&mut self, first: &str) -> String {
        let end = self.value(format!("getelementptr inbounds i32, {GENERIC} {first}, i64 3"));
        let (before, body, after, next) = (self.block.clone(), self.name(), self.name(), self.name());
        self.line(format!("br label %{body}"));
        self.start(&body);
        let current = self.value(format!("phi {GENERIC} [ {first}, %{before} ], [ %{next}, %{body} ]"));
        self.access(&current);
        self.line(format!("%{next} = getelementptr inbounds i32, {GENERIC} {current}, i64 1"));
        let goes_on = self.value(format!("icmp ne {GENERIC} %{next}, {end}"));
        self.line(format!("br i1 {goes_on}, label %{body}, label %{after}"));
        self.start(&after);
        if self.mixes {
            let [last, start] =
                [&*current, first].map(|pointer| self.value(format!("ptrtoint {GENERIC} {pointer} to i64")));
            // The optimizer counts the bytes of a loop in this way.
            let last = if self.random.bool() { self.value(format!("add i64 {last}, -4")) } else { last };
            let distance = self.value(format!("sub i64 {last}, {start}"));
            self.line(format!("call void @print(i64 {distance})"));
        }
        current
    }

    fn access(&mut self, pointer: &str) {
        let (old, step) = (self.value(format!("load i32, {GENERIC} {pointer}")), self.random.u16(1..));
        let new = self.value(format!("add i32 {old}, {step}"));
        self.line(format!("store i32 {new}, {GENERIC} {pointer}"));
        self.print("i32", &new);
    }

    fn print(&mut self, ty: &str, value: &str) {
        let wide = self.value(format!("zext {ty} {value} to i64"));
        self.line(format!("call void @print(i64 {wide})"));
    }

    fn observe(&mut self) {
        let (pointer, family) = self.any();
        self.unless_null(&pointer, |writer| (writer.access(&pointer), pointer.clone()).1);
        let other = if self.mixes { self.any().0 } else { self.partner(family) };
        let is_equal = self.value(format!("icmp eq {GENERIC} {pointer}, {other}"));
        self.print("i1", &is_equal);
    }
}
