//! Generates programs that merge pointers as Julia's do, and check each of them as they run.
//!
//! Each cell of memory holds its own code: the number of its buffer above bit 20, and its offset below. The two lowest
//! bits of that number name the owner. Beside each pointer runs the code that it should find, or a negative number while
//! it is null or undefined. Variables are stack slots, of which `mem2reg` makes the phis.

use crate::random_module::cast_between;
use crate::random_program::pointer_in;
use fastrand::Rng;

const BLOCKS: usize = 6;
const VARIABLES: usize = 3;
const NOWHERE: i64 = -1 << 40;

/// Objects 0 to 2 start with the address of their data. Buffer 3 has no owner.
const RUNTIME: &str = r#"
@format = private constant [13 x i8] c"%ld %ld %ld\0A\00"
@buffers = internal global [12 x [2048 x i64]] zeroinitializer
declare i32 @printf(i8*, ...)
declare i64 addrspace(11)* @llvm.experimental.gc.get.pointer.base.p11i64.p11i64(i64 addrspace(11)*)
declare i64 @llvm.experimental.gc.get.pointer.offset.p11i64(i64 addrspace(11)*)
declare i64 @llvm.experimental.gc.get.pointer.offset.p13i64(i64 addrspace(13)*)
declare noundef nonnull i64 addrspace(13)* @julia.gc_loaded(i64 addrspace(10)* noundef nonnull, i64* noundef nonnull) readnone nounwind willreturn
define i64* @buffer(i64 %number) noinline {
entry:
  br label %fill
fill:
  %index = phi i64 [ 0, %entry ], [ %next, %fill ]
  %cell = getelementptr [12 x [2048 x i64]], [12 x [2048 x i64]]* @buffers, i64 0, i64 %number, i64 %index
  %high = shl i64 %number, 20
  %low = shl i64 %index, 3
  %code = or i64 %high, %low
  store i64 %code, i64* %cell
  %next = add i64 %index, 1
  %is_full = icmp eq i64 %next, 2048
  br i1 %is_full, label %done, label %fill
done:
  %start = getelementptr i64, i64* %cell, i64 -2047
  ret i64* %start
}
define void @give_data(i64 addrspace(10)* %object, i64 %number) noinline {
  %data = call i64* @buffer(i64 %number)
  %header = bitcast i64 addrspace(10)* %object to i64* addrspace(10)*
  store i64* %data, i64* addrspace(10)* %header
  ret void
}
"#;

/// Prints the code that the pointer should find, the one that it finds, and that of its owner with its offset added.
const CHECK: &str = r#"
define void @checkSPACE(i64 %code, i64 addrspace(SPACE)* %pointer, i64 addrspace(11)* %owner, i64 %offset) noinline {
entry:
  %is_valid = icmp sge i64 %code, 0
  br i1 %is_valid, label %valid, label %done
valid:
  %found = load i64, i64 addrspace(SPACE)* %pointer
  %is_null = icmp eq i64 addrspace(11)* %owner, null
  br i1 %is_null, label %print, label %owned
owned:
  %field = getelementptr i64, i64 addrspace(11)* %owner, i64 1
  %of_field = load i64, i64 addrspace(11)* %field
  %of_start = sub i64 %of_field, 8
  %sum = add i64 %of_start, %offset
  br label %print
print:
  %of_owner = phi i64 [ -1, %valid ], [ %sum, %owned ]
  call i32 (i8*, ...) @printf(i8* bitcast ([13 x i8]* @format to i8*), i64 %code, i64 %found, i64 %of_owner)
  br label %done
done:
  ret void
}
"#;

/// Stands for Julia's lowering of that call.
pub const GC_LOADED: &str = "define i64 addrspace(13)* @julia.gc_loaded(i64 addrspace(10)* %owner, i64* %data) {
  %same = addrspacecast i64* %data to i64 addrspace(13)*
  ret i64 addrspace(13)* %same
}";

/// Whether a line of the output shows the right address, owner and offset.
pub fn is_right(line: &str) -> bool {
    let numbers: Vec<i64> = line.split(' ').map(|number| number.parse().unwrap()).collect();
    let (owner, of_owner) = (numbers[0] >> 20 & 3, numbers[0] & ((1 << 22) - 1));
    numbers[1] == numbers[0] && numbers[2] == if owner == 3 { -1 } else { of_owner }
}

struct Generator<'a> {
    random: &'a mut Rng,
    /// Whether array data is loaded, as in Julia 1.10.
    loads_data: bool,
    moves_data: bool,
    has_blanks: bool,
    has_untracked: bool,
    text: String,
}

pub fn generate(random: &mut Rng) -> String {
    let mode = crate::pointer_mode(random);
    let [loads_data, moves_data, has_blanks, has_untracked] = [2, 2, 2, 3].map(|odds| random.u32(..odds) == 0);
    let mut generator = Generator { random, loads_data, moves_data, has_blanks, has_untracked, text: String::new() };
    generator.body();
    let checks = ["11", "13"].map(|space| CHECK.replace("SPACE", space)).concat();
    format!("{mode}{RUNTIME}{checks}define i32 @main() {{\n{}exit:\n  ret i32 0\n}}\n", generator.text)
}

/// A pointer with its type, and its code.
type Pair = [String; 2];

impl Generator<'_> {
    fn line(&mut self, line: String) {
        self.text += &format!("  {line}\n");
    }

    fn value(&mut self, ty: &str, instruction: String) -> String {
        let name = format!("%v{}", self.text.len());
        self.line(format!("{name} = {instruction}"));
        format!("{ty} {name}")
    }

    fn read(&mut self, ty: &str, slot: &str) -> String {
        self.value(ty, format!("load {ty}, {ty}* %{slot}"))
    }

    fn variable(&mut self, space: u32) -> Pair {
        let number = self.random.usize(..VARIABLES);
        [self.read(&pointer_in(space), &format!("p{space}.{number}")), self.read("i64", &format!("c{space}.{number}"))]
    }

    fn assign(&mut self, space: u32, number: usize, [pointer, code]: Pair) {
        self.line(format!("store {pointer}, {}* %p{space}.{number}", pointer_in(space)));
        self.line(format!("store {code}, i64* %c{space}.{number}"));
    }

    /// A number below 4 that takes no write to find.
    fn choice(&mut self) -> String {
        let (roll, shift) = (self.read("i32", "roll"), self.random.u32(12..30));
        let shifted = self.value("i32", format!("lshr {roll}, {shift}"));
        self.value("i32", format!("and {shifted}, 3"))
    }

    fn header(&mut self) -> String {
        let (object, ty) = (self.random.u32(..3), pointer_in(11));
        if self.random.bool() {
            return self.read(&ty, "header");
        }
        self.value(&ty, format!("addrspacecast i64 addrspace(10)* %object{object} to {ty}"))
    }

    fn start(&mut self, space: u32) -> Pair {
        let ty = pointer_in(space);
        if self.has_blanks && self.random.u32(..4) == 0 {
            return [
                format!("{ty} {}", self.random.choice(["undef", "poison", "null"]).unwrap()),
                format!("i64 {NOWHERE}"),
            ];
        }
        let pointer = if self.has_untracked && self.random.u32(..3) == 0 {
            let first = self.random.u32(..2);
            let cell = self.value("i64*", format!("getelementptr i64, i64* %untracked, i64 {first}"));
            self.value(&ty, format!("addrspacecast {cell} to {ty}"))
        } else if space == 11 {
            let header = self.header();
            self.value(&ty, format!("getelementptr inbounds i64, {header}, i64 1"))
        } else if self.loads_data {
            let (header, address) = (self.header(), format!("{ty} addrspace(11)*"));
            let header = self.value(&address, format!("bitcast {header} to {address}"));
            self.value(&ty, format!("load {ty}, {header}"))
        } else {
            let object = format!("i64 addrspace(10)* %object{}", self.random.u32(..3));
            let header = self.value("i64* addrspace(10)*", format!("bitcast {object} to i64* addrspace(10)*"));
            let data = self.value("i64*", format!("load i64*, {header}"));
            self.value(&ty, format!("call {ty} @julia.gc_loaded({object}, {data})"))
        };
        [pointer.clone(), self.value("i64", format!("load i64, {pointer}"))]
    }

    /// Does the same to two pointers and to their codes.
    fn combine(&mut self, space: u32, make: impl Fn(&mut Self, &str, [&String; 2]) -> String) -> Pair {
        let (first, second) = (self.variable(space), self.variable(space));
        [(pointer_in(space), 0), ("i64".into(), 1)].map(|(ty, side)| make(self, &ty, [&first[side], &second[side]]))
    }

    fn step(&mut self) {
        let (space, target) = (self.random.choice([11, 13]).unwrap(), self.random.usize(..VARIABLES));
        let (ty, choice) = (pointer_in(space), self.choice());
        let condition = self.value("i1", format!("icmp ult {choice}, 2"));
        let new = match self.random.u32(..12) {
            0..3 => self.start(space),
            3..6 => {
                let ([pointer, code], count) =
                    (self.variable(space), self.value("i64", format!("zext {choice} to i64")));
                let bytes = self.value("i64", format!("shl {count}, 3"));
                let sum = self.value("i64", format!("add {code}, {}", &bytes[4..]));
                [self.value(&ty, format!("getelementptr i64, {pointer}, {choice}")), sum]
            }
            6 | 7 => self.combine(space, |this, ty, [first, second]| {
                this.value(ty, format!("select {condition}, {first}, {second}"))
            }),
            8 => self.combine(space, |this, ty, [first, second]| {
                let lanes = format!("<2 x {ty}>");
                let half = this.value(&lanes, format!("insertelement {lanes} poison, {first}, i32 0"));
                let both = this.value(&lanes, format!("insertelement {half}, {second}, i32 1"));
                let swapped =
                    this.value(&lanes, format!("shufflevector {both}, {lanes} poison, <2 x i32> <i32 1, i32 0>"));
                let either = this.value(&lanes, format!("select {condition}, {both}, {swapped}"));
                this.value(ty, format!("extractelement {either}, i32 1"))
            }),
            9 => {
                let header = self.header();
                return self.line(format!("store {header}, i64 addrspace(11)** %header"));
            }
            _ if self.moves_data => {
                let (object, bank) = (self.random.u32(..3), self.random.u32(1..3));
                return self.line(format!(
                    "call void @give_data(i64 addrspace(10)* %object{object}, i64 {})",
                    4 * bank + object
                ));
            }
            _ => self.variable(space),
        };
        self.assign(space, target, new);
    }

    fn check(&mut self, space: u32) {
        let ([pointer, code], query) = (self.variable(space), "@llvm.experimental.gc.get.pointer");
        // The base of array data is the start of that data. A cast that Julia forbids leads to the owner.
        let (ty, probe) = (pointer_in(11), format!("%probe{}", self.text.len()));
        self.line(format!("{probe} = {} {pointer} to {ty}", cast_between(space, 11)));
        let owner = self.value(&ty, format!("call {ty} {query}.base.p11i64.p11i64({ty} {probe})"));
        let offset = self.value("i64", format!("call i64 {query}.offset.p{space}i64({pointer})"));
        self.line(format!("call void @check{space}({code}, {pointer}, {owner}, {offset})"));
    }

    fn prologue(&mut self) {
        let variables = || [11, 13].into_iter().flat_map(|space| (0..VARIABLES).map(move |number| (space, number)));
        for (space, number) in variables() {
            self.line(format!("%p{space}.{number} = alloca {}\n  %c{space}.{number} = alloca i64", pointer_in(space)));
        }
        self.line("%roll = alloca i32\n  %fuel = alloca i32\n  %header = alloca i64 addrspace(11)*".into());
        self.line("%untracked = call i64* @buffer(i64 3)".into());
        for object in 0..3 {
            let memory = self.value("i64*", format!("call i64* @buffer(i64 {object})"));
            self.line(format!("%object{object} = addrspacecast {memory} to i64 addrspace(10)*"));
            self.line(format!("call void @give_data(i64 addrspace(10)* %object{object}, i64 {})", 4 + object));
        }
        let (header, roll) = (
            self.value(&pointer_in(11), format!("addrspacecast {} %object0 to {}", pointer_in(10), pointer_in(11))),
            self.random.i32(..),
        );
        self.line(format!(
            "store {header}, i64 addrspace(11)** %header\n  store i32 {roll}, i32* %roll\n  store i32 40, i32* %fuel"
        ));
        for (space, number) in variables() {
            let start = self.start(space);
            self.assign(space, number, start);
        }
        self.line("br label %b0".into());
    }

    fn body(&mut self) {
        self.prologue();
        for block in 0..BLOCKS {
            self.text += &format!("b{block}:\n");
            // A call may move the data, so only pointers that are loaded after it can be loaded again.
            [11, 13].into_iter().for_each(|space| self.check(space));
            if self.loads_data && self.random.u32(..4) > 0 {
                for number in 0..VARIABLES {
                    let start = self.start(13);
                    self.assign(13, number, start);
                }
            }
            (0..self.random.u32(..6)).for_each(|_| self.step());
            let (roll, fuel) = (self.read("i32", "roll"), self.read("i32", "fuel"));
            let mixed = self.value("i32", format!("mul {roll}, 22695477"));
            let (roll, fuel) =
                (self.value("i32", format!("add {mixed}, 1")), self.value("i32", format!("sub {fuel}, 1")));
            self.line(format!("store {roll}, i32* %roll\n  store {fuel}, i32* %fuel"));
            let (choice, is_empty) = (self.choice(), self.value("i1", format!("icmp slt {fuel}, 0")));
            let way = self.value("i32", format!("select {is_empty}, i32 4, {choice}"));
            let cases: String =
                (0..4).map(|case| format!(" i32 {case}, label %b{}", self.random.usize(..BLOCKS))).collect();
            self.line(format!("switch {way}, label %exit [{cases} ]"));
        }
    }
}
