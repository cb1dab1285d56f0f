//! Generates programs that send pointers through loops, vectors and structs. Beside each pointer runs a shadow integer
//! with its true offset from its object.

use crate::random_module::cast_between;
use fastrand::Rng;

const BLOCKS: usize = 6;
const POINTERS: usize = 3;
const VECTORS: std::ops::Range<usize> = POINTERS..POINTERS + 2;
const STRUCT: usize = VECTORS.end;

/// Gives choices, and after a while the way out. The objects are large enough for all steps until then.
const RUNTIME: &str = r#"
@format = private constant [5 x i8] c"%ld\0A\00"
@state = internal global i32 1
@fuel = internal global i32 40
@table = internal global [4096 x i64] zeroinitializer, align 8
declare i32 @printf(i8*, ...)
declare i8* @calloc(i64, i64)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)
define internal void @show(i64 %number) {
  call i32 (i8*, ...) @printf(i8* getelementptr ([5 x i8], [5 x i8]* @format, i64 0, i64 0), i64 %number)
  ret void
}
define internal i32 @roll() {
  %old = load i32, i32* @state
  %mixed = mul i32 %old, 1664525
  %new = add i32 %mixed, 1013904223
  store i32 %new, i32* @state
  %top = lshr i32 %new, 30
  ret i32 %top
}
define internal i32 @way() {
  %left = atomicrmw sub i32* @fuel, i32 1 monotonic
  %roll = call i32 @roll()
  %empty = icmp slt i32 %left, 0
  %way = select i1 %empty, i32 -1, i32 %roll
  ret i32 %way
}
define internal i64* @bump(i64* %cell) {
  %old = load i64, i64* %cell
  %new = add i64 %old, 3
  store i64 %new, i64* %cell
  ret i64* %cell
}
"#;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// All pointers are in space 1. It prints pairs: the offset that `gc.get.pointer.offset` gives, and the true one.
    Offsets,
    /// Pointers move among spaces. It prints what it finds in memory.
    Accesses,
}

#[derive(Clone, Default)]
struct Variable {
    value: String,
    shadow: String,
}

struct Generator<'a> {
    random: &'a mut Rng,
    purpose: Purpose,
    has_structs: bool,
    /// Of each variable.
    spaces: Vec<u32>,
    variables: Vec<Variable>,
    conditions: Vec<String>,
    text: String,
    names: usize,
}

pub fn generate(random: &mut Rng, purpose: Purpose) -> String {
    generate_with(random, purpose, true)
}

/// Without `has_structs`, no pointer comes out of one.
pub fn generate_with(random: &mut Rng, purpose: Purpose, has_structs: bool) -> String {
    let mode = crate::pointer_mode(random);
    let spaces = (0..=STRUCT)
        .map(|_| if purpose == Purpose::Offsets { 1 } else { random.choice([0, 1, 10, 11]).unwrap() })
        .collect();
    let mut generator = Generator {
        random,
        purpose,
        has_structs,
        spaces,
        variables: Vec::new(),
        conditions: Vec::new(),
        text: String::new(),
        names: 0,
    };
    let (query, collector) = match purpose {
        Purpose::Offsets => (
            "declare i64 @llvm.experimental.gc.get.pointer.offset.p1i64(i64 addrspace(1)*)",
            "gc \"statepoint-example\"",
        ),
        Purpose::Accesses => ("", ""),
    };
    format!("{mode}{RUNTIME}{query}\ndefine i32 @main() {collector} {{\n{}exit:\n  ret i32 0\n}}\n", generator.body())
}

pub fn pointer_in(space: u32) -> String {
    format!("i64 addrspace({space})*")
}

impl Generator<'_> {
    fn define(&mut self, instruction: String) -> String {
        self.names += 1;
        self.text += &format!("  %v{} = {instruction}\n", self.names);
        format!("%v{}", self.names)
    }

    fn types(&self, variable: usize) -> [String; 2] {
        [pointer_in(self.spaces[variable]), "i64".into()].map(|part| match variable {
            STRUCT => format!("{{ {part}, {part} }}"),
            _ if VECTORS.contains(&variable) => format!("<4 x {part}>"),
            _ => part,
        })
    }

    /// The value and the shadow of `source`, with their types, in the space of `target`.
    fn operands(&mut self, source: usize, target: usize) -> [String; 2] {
        let ([ty, shadow_type], Variable { mut value, shadow }) = (self.types(source), self.variables[source].clone());
        let new_type = ty.replace(&pointer_in(self.spaces[source]), &pointer_in(self.spaces[target]));
        if new_type != ty {
            value = self.define(format!("addrspacecast {ty} {value} to {new_type}"));
        }
        [format!("{new_type} {value}"), format!("{shadow_type} {shadow}")]
    }

    /// Does the same to the sources and to their shadows.
    fn assign(&mut self, target: usize, sources: &[usize], instruction: impl Fn(&[&str]) -> String) {
        let operands: Vec<[String; 2]> = sources.iter().map(|&source| self.operands(source, target)).collect();
        let [value, shadow] =
            [0, 1].map(|side| self.define(instruction(&operands.iter().map(|pair| &*pair[side]).collect::<Vec<_>>())));
        self.variables[target] = Variable { value, shadow };
    }

    fn extract(&mut self, target: usize, source: usize, instruction: impl Fn(&[&str]) -> String) {
        let own = self.spaces[target];
        self.spaces[target] = self.spaces[source];
        self.assign(target, &[source], instruction);
        self.recast(target, self.spaces[source], own);
    }

    fn recast(&mut self, variable: usize, from: u32, to: u32) {
        let cast = format!(
            "{} {} {} to {}",
            cast_between(from, to),
            pointer_in(from),
            self.variables[variable].value,
            pointer_in(to)
        );
        self.variables[variable].value = self.define(cast);
        self.spaces[variable] = to;
    }

    fn condition(&mut self) -> String {
        if self.conditions.is_empty() || self.random.u32(..4) == 0 {
            let roll = self.define("call noundef i32 @roll()".into());
            let condition = self.define(format!("icmp ult i32 {roll}, 2"));
            self.conditions.push(condition);
        }
        self.random.choice(&self.conditions).unwrap().clone()
    }

    fn step(&mut self) {
        let [p, q, r] = [(); 3].map(|()| self.random.usize(..POINTERS));
        let [u, v, w] = [(); 3].map(|()| self.random.usize(VECTORS));
        let lane = if self.random.u32(..4) == 0 {
            self.define("call i32 @roll()".into())
        } else {
            self.random.u32(..4).to_string()
        };
        let (field, condition, count) = (self.random.u32(..2), self.condition(), self.random.u32(..4));
        match self.random.u32(..12) {
            0 | 1 => {
                let (target, source) = if self.random.u32(..3) == 0 { (u, v) } else { (p, q) };
                let [value, shadow] = self.operands(source, target);
                let bytes = if target == u {
                    format!("<i64 {0}, i64 {0}, i64 {0}, i64 {0}>", count * 8)
                } else {
                    (count * 8).to_string()
                };
                let value = self.define(format!("getelementptr i64, {value}, i32 {count}"));
                self.variables[target] = Variable { value, shadow: self.define(format!("add {shadow}, {bytes}")) };
            }
            2 => {
                let [value, shadow] = self.operands(p, u);
                let value = self.define(format!("getelementptr i64, {value}, <4 x i16> <i16 0, i16 1, i16 2, i16 3>"));
                let first = self.define(format!("insertelement <4 x i64> poison, {shadow}, i32 0"));
                let all = self
                    .define(format!("shufflevector <4 x i64> {first}, <4 x i64> poison, <4 x i32> zeroinitializer"));
                self.variables[u] = Variable {
                    value,
                    shadow: self.define(format!("add <4 x i64> {all}, <i64 0, i64 8, i64 16, i64 24>")),
                };
            }
            3 | 4 => self.assign(p, &[q, r], |from| format!("select i1 {condition}, {}, {}", from[0], from[1])),
            5 => self.assign(u, &[v, w], |from| format!("select i1 {condition}, {}, {}", from[0], from[1])),
            6 => self.assign(u, &[v, p], |from| format!("insertelement {}, {}, i32 {lane}", from[0], from[1])),
            7 => self.extract(p, u, |from| format!("extractelement {}, i32 {lane}", from[0])),
            8 => {
                let choices = self.random.choice([0..8, 4..5, 0..4]).unwrap();
                let mask = [(); 4].map(|()| format!("i32 {}", self.random.u32(choices.clone()))).join(", ");
                self.assign(u, &[v, w], |from| format!("shufflevector {}, {}, <4 x i32> <{mask}>", from[0], from[1]));
            }
            9 => self.assign(STRUCT, &[STRUCT, p], |from| format!("insertvalue {}, {}, {field}", from[0], from[1])),
            10 if self.has_structs => self.extract(p, STRUCT, |from| format!("extractvalue {}, {field}", from[0])),
            _ => self.assign(p, &[q], |from| format!("freeze {}", from[0])),
        }
    }

    fn observe(&mut self, variable: usize) {
        let [pointer, shadow] = self.operands(variable, variable);
        let shown = if self.purpose == Purpose::Offsets {
            self.define(format!("call i64 @llvm.experimental.gc.get.pointer.offset.p1i64({pointer})"))
        } else {
            let plain = self.define(format!("{} {pointer} to i64*", cast_between(self.spaces[variable], 0)));
            let same = self.define(format!("call i64* @bump(i64* {plain})"));
            self.define(format!("atomicrmw add i64* {same}, i64 5 monotonic"));
            self.load_by_detour(&pointer, self.spaces[variable])
        };
        self.text += &format!("  call void @show(i64 {shown})\n  call void @show({shadow})\n");
    }

    /// Loads through the pointer, or by way of null.
    fn load_by_detour(&mut self, pointer: &str, space: u32) -> String {
        let (ty, condition) = (pointer_in(space), self.condition());
        match self.random.u32(..4) {
            0 => {
                let maybe = self.define(format!("select i1 {condition}, {pointer}, {ty} null"));
                let frozen = self.define(format!("freeze {ty} {maybe}"));
                let is_null = self.define(format!("icmp eq {ty} {frozen}, null"));
                let safe = self.define(format!("select i1 {is_null}, {pointer}, {ty} {frozen}"));
                let (number, flag) =
                    (self.define(format!("load i64, {ty} {safe}")), self.define(format!("zext i1 {is_null} to i64")));
                self.define(format!("add i64 {number}, {flag}"))
            }
            // Outside space 0, an offset from null is an address like any other.
            1 if space != 0 => {
                let address = self.define(format!("ptrtoint {pointer} to i64"));
                let cells = self.define(format!("lshr i64 {address}, 3"));
                let null = self.define(format!("addrspacecast {} null to {ty}", pointer_in(12)));
                let start = self.define(format!("select i1 {condition}, {ty} {null}, {ty} null"));
                let same = self.define(format!("getelementptr i64, {ty} {start}, i64 {cells}"));
                self.define(format!("load i64, {ty} {same}"))
            }
            _ => self.define(format!("load i64, {pointer}")),
        }
    }

    fn start(&mut self) {
        self.text += "  %stack = alloca i64, i32 4096, align 8\n  %zeros = bitcast i64* %stack to i8*\n";
        self.text += "  call void @llvm.memset.p0i8.i64(i8* %zeros, i8 0, i64 32768, i1 false)\n";
        let heap = self.define("call i8* @calloc(i64 4096, i64 8)".into());
        let objects = [
            "%stack".into(),
            self.define(format!("bitcast i8* {heap} to i64*")),
            "bitcast ([4096 x i64]* @table to i64*)".into(),
        ];
        for (variable, object) in objects.into_iter().enumerate() {
            // An instruction, because the base of a constant is null.
            let value = self.define(format!("freeze i64* {object}"));
            self.variables.push(Variable { value, shadow: "0".into() });
            self.recast(variable, 0, self.spaces[variable]);
        }
        self.variables.resize(STRUCT + 1, Variable { value: "poison".into(), shadow: "poison".into() });
        for (vector, lane) in VECTORS.flat_map(|vector| (0..4).map(move |lane| (vector, lane))) {
            self.assign(vector, &[vector, (vector + lane) % POINTERS], |from| {
                format!("insertelement {}, {}, i32 {lane}", from[0], from[1])
            });
        }
        (0..2).for_each(|field| {
            self.assign(STRUCT, &[STRUCT, field], |from| format!("insertvalue {}, {}, {field}", from[0], from[1]))
        });
    }

    /// Any block may branch to any other, so there are irreducible loops, repeated edges and dead blocks.
    fn body(&mut self) -> String {
        self.start();
        let mut text = format!("entry:\n{}  br label %b0\n", std::mem::take(&mut self.text));
        let mut edges = vec![("entry".to_owned(), 0, self.variables.clone())];
        let mut bodies = Vec::new();
        for block in 0..BLOCKS {
            let phi =
                |variable| Variable { value: format!("%p{block}.{variable}"), shadow: format!("%s{block}.{variable}") };
            self.variables = (0..=STRUCT).map(phi).collect();
            self.conditions.clear();
            (0..self.random.u32(..7)).for_each(|_| self.step());
            (0..POINTERS).for_each(|variable| {
                if self.random.bool() {
                    self.observe(variable)
                }
            });
            let targets =
                [self.random.usize(..BLOCKS), self.random.usize(..BLOCKS), self.random.usize(..BLOCKS), block];
            let cases: String =
                targets.iter().enumerate().map(|(way, target)| format!(" i32 {way}, label %b{target}")).collect();
            let way = self.define("call i32 @way()".into());
            bodies.push(format!("{}  switch i32 {way}, label %exit [{cases} ]\n", std::mem::take(&mut self.text)));
            edges.extend(targets.map(|target| (format!("b{block}"), target, self.variables.clone())));
        }
        for (block, body) in bodies.into_iter().enumerate() {
            text += &format!("b{block}:\n");
            for variable in 0..=STRUCT {
                let inputs = |pick: fn(&Variable) -> &String| {
                    let incoming = edges.iter().filter(|edge| edge.1 == block);
                    incoming
                        .map(|(from, _, values)| format!("[{}, %{from}]", pick(&values[variable])))
                        .collect::<Vec<_>>()
                        .join(", ")
                };
                let [ty, shadow_type] = self.types(variable);
                text += &format!("  %p{block}.{variable} = phi {ty} {}\n", inputs(|variable| &variable.value));
                text +=
                    &format!("  %s{block}.{variable} = phi {shadow_type} {}\n", inputs(|variable| &variable.shadow));
            }
            text += &body;
        }
        text
    }
}
