//! Generates valid modules that hold address spaces in many kinds of place. They are not meant to run.

use crate::host::llvm_major;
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

/// Each triple with its convention for kernels.
const TARGETS: [(&str, &str); 5] = [
    ("", ""),
    ("x86_64-unknown-linux-gnu", ""),
    ("amdgcn-amd-amdhsa", "amdgpu_kernel"),
    ("nvptx64-nvidia-cuda", "ptx_kernel"),
    ("spir64", "spir_kernel"),
];

/// Each function adds a subprogram, a variable and a location, from `!10` on.
const DEBUG_INFO: &str = r#"!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!4}
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "a.c", directory: "/")
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DISubroutineType(types: !{})
!6 = distinct !DISubprogram(name: "leaf", file: !3, type: !5, spFlags: DISPFlagDefinition, unit: !2)
define void @leaf() !dbg !6 {
  ret void
}"#;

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
    triple: &'static str,
    has_assembly: bool,
    /// The number of the current function's subprogram.
    scope: usize,
}

pub fn generate(random: &mut Rng) -> String {
    generate_functions(random, 3)
}

/// With a triple, and without inline assembly.
pub fn generate_portable(random: &mut Rng) -> String {
    generate_module(random, 3, false)
}

pub fn generate_functions(random: &mut Rng, count: usize) -> String {
    generate_module(random, count, true)
}

fn generate_module(random: &mut Rng, count: usize, has_assembly: bool) -> String {
    let (triple, kernel_convention) = *random.choice(&TARGETS[usize::from(!has_assembly)..]).unwrap();
    let text = format!("target triple = \"{triple}\"\n{}", crate::pointer_mode(random));
    let (structs, globals, functions, locals, declarations) = Default::default();
    let mut generator =
        Generator { random, structs, globals, functions, locals, declarations, text, triple, has_assembly, scope: 0 };
    generator.module(count, kernel_convention);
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
            (Ty::Pointer(pointee, space), 3) => {
                let own = self.space();
                format!("{} ({} null to {ty})", cast_between(own, *space), pointer(pointee, own))
            }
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
        let (address_type, [first, second]) = (pointer(&ty, space), [self.value(&ty), self.value(&ty)]);
        let address = self.value(&address_type);
        let (variable, location) = (self.scope + 1, self.scope + 2);
        match (self.random.u32(..13), self.parts(&ty)) {
            (0, _) => {
                let space = if self.triple.starts_with("amdgcn") { 5 } else { space };
                self.define(&pointer(&ty, space), format!("alloca {ty}, addrspace({space})"));
            }
            (1, _) => drop(self.define(&ty, format!("load {ty}, {address}, !note !0"))),
            (2, _) => drop(self.define(&ty, format!("select i1 %c, {first}, {second}"))),
            (3, Some([_, field])) => {
                drop(self.define(&pointer(&field, space), format!("getelementptr {ty}, {address}, i64 1, i32 1")))
            }
            (4, Some([field, _])) if !matches!(ty, Ty::Vector(_)) => {
                drop(self.define(&field, format!("extractvalue {first}, 0")))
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
                self.define(&result, format!("call {result} @f{index}(i1 %c, {argument}, {copy}), !dbg !{location}"));
            }
            (6, _) => {
                let [to, from] = [self.space(), self.space()];
                let (name, types) =
                    (format!("@llvm.memcpy.p{to}i8.p{from}i8.i64"), [to, from].map(|space| pointer(&Ty::Int, space)));
                let arguments = [self.value(&types[0]), self.value(&types[1])].join(", ");
                self.declarations.insert(format!("declare void {name}({}, {}, i64, i1)", types[0], types[1]));
                self.line(format!("  call void {name}({arguments}, i64 4, i1 false)"));
            }
            (7, _) if self.has_assembly => {
                drop(self.define(&address_type, format!("call {address_type} asm \"\", \"=r,r\"({address})")))
            }
            (8, _) if llvm_major() >= 19 => {
                self.line(format!("    #dbg_value({first}, !{variable}, !DIExpression(), !{location})"))
            }
            (8, _) => {
                self.declarations.insert("declare void @llvm.dbg.value(metadata, metadata, metadata)".into());
                let arguments = format!("metadata {first}, metadata !{variable}, metadata !DIExpression()");
                self.line(format!("  call void @llvm.dbg.value({arguments}), !dbg !{location}"));
            }
            (9, _) => {
                // The call has no location, which only an indirect one may lack.
                let (name, signed) = (format!("%callee{}", self.text.len()), "\"ptrauth\"(i32 0, i64 0)".to_owned());
                let bundle = self.random.choice([format!("\"deopt\"({first}, {address})"), signed]).unwrap();
                let cast = cast_between(0, space);
                self.line(format!("  {name} = {cast} void ()* @leaf to void () addrspace({space})*"));
                self.line(format!("  call addrspace({space}) void {name}() [ {bundle} ]"));
            }
            (10, _) => {
                let name = format!("%null{}", self.text.len());
                self.line(format!("  {name} = icmp eq {address}, null"));
                self.define(&address_type, format!("select i1 {name}, {address_type} null, {address}"));
            }
            _ => self.line(format!("  store {first}, {address}")),
        }
    }

    fn function(&mut self, index: usize) {
        let (result, parameter, copied, space) = self.functions[index].clone();
        let copy = pointer(&copied, space);
        self.scope = 10 + 3 * index;
        let (scope, held) = (self.scope, self.constant(&copy));
        self.line(format!(
            "!{scope} = distinct !DISubprogram(name: \"f{index}\", file: !3, type: !5, spFlags: DISPFlagDefinition, \
             unit: !2, templateParams: !{{!DITemplateValueParameter(value: {held})}})\n\
             !{} = !DILocalVariable(name: \"v\", scope: !{scope})\n!{} = !DILocation(line: 1, scope: !{scope})",
            scope + 1,
            scope + 2
        ));
        let parameters = format!("i1 %c, {parameter} %p, {copy} nonnull byval({copied}) %q");
        self.line(format!("define {result} @f{index}({parameters}) !dbg !{scope} {{\nentry:"));
        self.locals = vec![("%p".into(), parameter), ("%q".into(), copy)];
        (0..self.random.u32(..8)).for_each(|_| self.instruction());
        let early = self.value(&result).replacen(&result.to_string(), "", 1);
        if !self.has_assembly || self.random.bool() {
            self.line("  br i1 %c, label %more, label %end".into());
        } else {
            let ty = self.pointer_type(0);
            let input = self.value(&ty);
            self.define(&ty, format!("callbr {ty} asm \"\", \"=r,r,!i\"({input}) to label %more [label %end]"));
        }
        self.line("more:".into());
        (0..self.random.u32(..8)).for_each(|_| self.instruction());
        let late = self.value(&result).replacen(&result.to_string(), "", 1);
        self.line(format!(
            "  br label %end\nend:\n  %r = phi {result} [{early}, %entry], [{late}, %more]\n  ret {result} %r\n}}"
        ));
    }

    fn module(&mut self, functions: usize, kernel_convention: &str) {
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
        self.functions = (0..functions).map(|_| (self.ty(2), self.ty(2), self.ty(2), self.space())).collect();
        self.line(DEBUG_INFO.into());
        (0..functions).for_each(|index| self.function(index));
        let buffer = pointer(&Ty::Int, self.space());
        self.line(format!(
            "define {kernel_convention} void @kernel({buffer} nonnull %out) {{\n  store i8 0, {buffer} %out\n  ret void\n}}"
        ));
        self.declarations.clone().into_iter().for_each(|line| self.line(line));
        let [first, second] = [self.ty(2), self.ty(2)].map(|ty| self.constant(&ty));
        self.line(format!("!notes = !{{!1}}\n!0 = !{{{first}}}\n!1 = distinct !{{!0, !1, {second}}}"));
    }
}

pub fn cast_between(from: u32, to: u32) -> &'static str {
    if from == to { "bitcast" } else { "addrspacecast" }
}
