//! Generates valid modules that hold address spaces in many kinds of place. They are not meant to run.

use fastrand::Rng;
use std::fmt::{self, Display};

pub const SPACES: [u32; 5] = [0, 1, 2, 10, 11];

#[derive(Clone, PartialEq)]
enum Ty {
    Int,
    Pointer(Box<Ty>, u32),
    Vector(Box<Ty>),
    Array(Box<Ty>),
    Pair(Box<[Ty; 2]>),
    Named(usize),
}

impl Display for Ty {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Ty::Int => write!(out, "i8"),
            Ty::Pointer(pointee, space) => write!(out, "{pointee} addrspace({space})*"),
            Ty::Vector(lane) => write!(out, "<2 x {lane}>"),
            Ty::Array(element) => write!(out, "[2 x {element}]"),
            Ty::Pair(fields) => write!(out, "{{ {}, {} }}", fields[0], fields[1]),
            Ty::Named(index) => write!(out, "%S{index}"),
        }
    }
}

fn pointer(pointee: &Ty, space: u32) -> Ty {
    Ty::Pointer(Box::new(pointee.clone()), space)
}

const STRUCTS: usize = 3;

struct Generator<'a> {
    random: &'a mut Rng,
    structs: Vec<[Ty; 2]>,
    /// Each global's name, value type and space.
    globals: Vec<(String, Ty, u32)>,
    /// Each function's result, parameter, `byval` type and that pointer's space.
    functions: Vec<(Ty, Ty, Ty, u32)>,
    locals: Vec<(String, Ty)>,
    declarations: std::collections::BTreeSet<String>,
    text: String,
}

pub fn generate(random: &mut Rng) -> String {
    let text = crate::pointer_mode(random).to_owned();
    let (structs, globals, functions, locals, declarations) = Default::default();
    let mut generator = Generator { random, structs, globals, functions, locals, declarations, text };
    generator.module();
    generator.text
}

impl Generator<'_> {
    fn line(&mut self, line: String) {
        self.text += &(line + "\n");
    }

    fn space(&mut self) -> u32 {
        self.random.choice(SPACES).unwrap()
    }

    fn pointer_type(&mut self, depth: u32) -> Ty {
        // A struct may point to itself, or to a later one.
        let pointee = if self.random.bool() { Ty::Named(self.random.usize(..STRUCTS)) } else { self.ty(depth) };
        pointer(&pointee, self.space())
    }

    fn ty(&mut self, depth: u32) -> Ty {
        match self.random.u32(..if depth == 0 { 1 } else { 8 }) {
            0 => Ty::Int,
            1 => Ty::Vector(Box::new(self.pointer_type(0))),
            2 => Ty::Array(Box::new(self.ty(depth - 1))),
            3 => Ty::Pair(Box::new([self.ty(depth - 1), self.ty(depth - 1)])),
            4 if !self.structs.is_empty() => Ty::Named(self.random.usize(..self.structs.len())),
            _ => self.pointer_type(depth - 1),
        }
    }

    fn parts(&self, ty: &Ty) -> Option<[Ty; 2]> {
        match ty {
            Ty::Vector(part) | Ty::Array(part) => Some([*part.clone(), *part.clone()]),
            Ty::Pair(fields) => Some(*fields.clone()),
            Ty::Named(index) => Some(self.structs[*index].clone()),
            _ => None,
        }
    }

    /// With its type in front.
    fn constant(&mut self, ty: &Ty) -> String {
        let body = match (ty, self.random.u32(..8)) {
            (_, 0) => self.random.choice(["zeroinitializer", "undef", "poison"]).unwrap().into(),
            (Ty::Int, _) => self.random.i8(..).to_string(),
            (Ty::Pointer(..), 1) => format!("inttoptr (i64 4096 to {ty})"),
            (Ty::Pointer(pointee, _), 2) if **pointee == Ty::Int => {
                format!("getelementptr (i8, {}, i64 1)", self.constant(ty))
            }
            (Ty::Pointer(_, space), _) => {
                let (name, value_type, own) = self.random.choice(&self.globals).unwrap().clone();
                format!("{} ({} {name} to {ty})", cast_between(own, *space), pointer(&value_type, own))
            }
            _ => {
                let parts = self.parts(ty).unwrap().map(|part| self.constant(&part)).join(", ");
                match ty {
                    Ty::Vector(_) => format!("<{parts}>"),
                    Ty::Array(_) => format!("[{parts}]"),
                    _ => format!("{{ {parts} }}"),
                }
            }
        };
        format!("{ty} {body}")
    }

    fn define(&mut self, ty: &Ty, instruction: String) -> String {
        let name = format!("%v{}", self.locals.len());
        self.line(format!("  {name} = {instruction}"));
        self.locals.push((name.clone(), ty.clone()));
        format!("{ty} {name}")
    }

    /// With its type in front.
    fn value(&mut self, ty: &Ty) -> String {
        let (name, own) = self.random.choice(&self.locals).unwrap().clone();
        match (&own, ty) {
            _ if own == *ty => format!("{ty} {name}"),
            (Ty::Pointer(_, from), Ty::Pointer(_, to)) => {
                self.define(ty, format!("{} {own} {name} to {ty}", cast_between(*from, *to)))
            }
            _ => self.constant(ty),
        }
    }

    fn instruction(&mut self) {
        let (ty, space) = (self.ty(2), self.space());
        let (address_type, [one, other]) = (pointer(&ty, space), [self.value(&ty), self.value(&ty)]);
        let address = self.value(&address_type);
        match (self.random.u32(..9), self.parts(&ty)) {
            (0, _) => drop(self.define(&address_type, format!("alloca {ty}, addrspace({space})"))),
            (1, _) => drop(self.define(&ty, format!("load {ty}, {address}, !note !0"))),
            (2, _) => drop(self.define(&ty, format!("select i1 %c, {one}, {other}"))),
            (3, Some([_, second])) => {
                drop(self.define(&pointer(&second, space), format!("getelementptr {ty}, {address}, i64 1, i32 1")))
            }
            (4, Some([first, _])) if !matches!(ty, Ty::Vector(_)) => {
                drop(self.define(&first, format!("extractvalue {one}, 0")))
            }
            (5, _) => {
                let index = self.random.usize(..self.functions.len());
                let (result, parameter, copied, space) = self.functions[index].clone();
                let (argument, copy) = (self.value(&parameter), self.value(&pointer(&copied, space)));
                let copy = copy.replacen(
                    &pointer(&copied, space).to_string(),
                    &format!("{} byval({copied})", pointer(&copied, space)),
                    1,
                );
                self.define(&result, format!("call {result} @f{index}(i1 %c, {argument}, {copy})"));
            }
            (6, _) => {
                let [to, from] = [self.space(), self.space()];
                let (name, types) =
                    (format!("@llvm.memcpy.p{to}i8.p{from}i8.i64"), [to, from].map(|one| pointer(&Ty::Int, one)));
                let arguments = [self.value(&types[0]), self.value(&types[1])].join(", ");
                self.declarations.insert(format!("declare void {name}({}, {}, i64, i1)", types[0], types[1]));
                self.line(format!("  call void {name}({arguments}, i64 4, i1 false)"));
            }
            (7, _) => drop(self.define(&address_type, format!("call {address_type} asm \"\", \"=r,r\"({address})"))),
            _ => self.line(format!("  store {one}, {address}")),
        }
    }

    fn function(&mut self, index: usize) {
        let (result, parameter, copied, space) = self.functions[index].clone();
        let copy = pointer(&copied, space);
        self.line(format!("define {result} @f{index}(i1 %c, {parameter} %p, {copy} byval({copied}) %q) {{\nentry:"));
        self.locals = vec![("%p".into(), parameter), ("%q".into(), copy)];
        (0..self.random.u32(..8)).for_each(|_| self.instruction());
        let early = self.value(&result).replacen(&result.to_string(), "", 1);
        self.line("  br i1 %c, label %more, label %end\nmore:".into());
        (0..self.random.u32(..8)).for_each(|_| self.instruction());
        let late = self.value(&result).replacen(&result.to_string(), "", 1);
        self.line(format!(
            "  br label %end\nend:\n  %r = phi {result} [{early}, %entry], [{late}, %more]\n  ret {result} %r\n}}"
        ));
    }

    fn module(&mut self) {
        for index in 0..STRUCTS {
            let fields = [self.ty(2), self.ty(2)];
            self.line(format!("%S{index} = type {{ {}, {} }}", fields[0], fields[1]));
            self.structs.push(fields);
        }
        self.globals = (0..4).map(|index| (format!("@g{index}"), self.ty(3), self.space())).collect();
        for (name, ty, space) in self.globals.clone() {
            let initializer = self.constant(&ty);
            self.line(format!("{name} = addrspace({space}) global {initializer}, !note !1"));
        }
        let (name, ty, space) = self.globals[0].clone();
        self.line(format!("@alias = alias {ty}, {} {name}", pointer(&ty, space)));
        self.functions = (0..3).map(|_| (self.ty(2), self.ty(2), self.ty(2), self.space())).collect();
        (0..3).for_each(|index| self.function(index));
        self.declarations.clone().into_iter().for_each(|line| self.line(line));
        let [one, other] = [self.ty(2), self.ty(2)].map(|ty| self.constant(&ty));
        self.line(format!("!notes = !{{!1}}\n!0 = !{{{one}}}\n!1 = distinct !{{!0, !1, {other}}}"));
    }
}

pub fn cast_between(from: u32, to: u32) -> &'static str {
    if from == to { "bitcast" } else { "addrspacecast" }
}
