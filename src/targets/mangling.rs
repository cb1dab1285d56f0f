//! Reads and writes the Itanium names of plain functions, such as OpenCL's builtins.
//!
//! A repeated type is written `S_`, `S0_` and so on, by the order of first appearance. Adding or dropping a qualifier
//! shifts those numbers, so a name has to be taken apart and written again. LLVM's demangler can only do the first.

use rustc_hash::FxHashMap;

/// Types nest far less deeply than this in real names, and it bounds the recursion.
const DEEPEST_TYPE: usize = 64;

type TypeId = usize;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    /// Never substituted, such as `i` or `Dh`.
    Builtin(String),
    /// A struct, an enum or one of OpenCL's own types, with its length.
    Named(String),
    /// A vector, an array, an atomic or a complex number, by its prefix.
    Wrapped(String, TypeId),
    /// A pointer or a reference, by its letter.
    Pointer(char, TypeId),
    /// An address space such as `AS1`, and the letters of `restrict`, `volatile` and `const`.
    Qualified { space: Qualifier, letters: String, inner: TypeId },
}

/// In OpenCL all that is pointed to has a space. Even one that is not spelled counts, and may differ from another such.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Qualifier {
    spelling: String,
    /// How it was spelled before it was mapped.
    origin: String,
}

/// A function's name with the types of its parameters.
#[derive(Clone, Default)]
pub struct MangledName {
    pub name: String,
    /// The `L` of a static function, or nothing.
    linkage: &'static str,
    is_opencl: bool,
    parameters: Vec<TypeId>,
    /// Each type once, after its parts.
    nodes: Vec<Node>,
    ids: FxHashMap<Node, TypeId>,
}

/// What a name says of one parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ParameterKind {
    Signed,
    Unsigned,
    /// With its number of lanes.
    Vector(u32),
    /// A struct, a union or an enum.
    Composite,
    /// A struct, a union, a complex number, or anything else that is no plain number.
    Record,
    /// One of 128 bits.
    WideInteger,
    /// Also for `...`.
    Void,
    LongDouble,
    /// A pointer, another float, one of OpenCL's handles, or a `char` outside OpenCL, whose sign depends on the target.
    Other,
}

impl ParameterKind {
    /// For a type that has a code of its own.
    pub fn of_builtin(code: &str, is_opencl: bool) -> Self {
        match code {
            "v" | "z" => Self::Void,
            "a" | "s" | "i" | "l" | "x" => Self::Signed,
            "c" if is_opencl => Self::Signed,
            "b" | "h" | "t" | "j" | "m" | "y" | "Ds" | "Di" | "Du" => Self::Unsigned,
            "n" | "o" => Self::WideInteger,
            "e" => Self::LongDouble,
            _ => Self::Other,
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    result: MangledName,
    substitutions: Vec<TypeId>,
}

/// The number in a qualifier such as `AS1`.
pub fn space_number(qualifier: &str) -> Option<u32> {
    qualifier.strip_prefix("AS")?.parse().ok()
}

/// What looks like an address space in a name that `MangledName` cannot read.
pub fn spelled_spaces(name: &[u8]) -> impl Iterator<Item = &str> {
    str::from_utf8(name).unwrap_or_default().split('U').skip(1).filter_map(|rest| {
        let length = rest.chars().next()?.to_digit(10)? as usize;
        rest.get(1..=length).filter(|qualifier| space_number(qualifier).is_some())
    })
}

impl MangledName {
    /// Gives `None` for templates, members, function pointers and all that is no Itanium name.
    pub fn parse(text: &[u8], is_opencl: bool) -> Option<Self> {
        let rest = str::from_utf8(text).ok()?.strip_prefix("_Z")?;
        let mut parser = Parser { rest, result: Self { is_opencl, ..Self::default() }, substitutions: Vec::new() };
        parser.result.linkage = if parser.skip("L") { "L" } else { "" };
        parser.result.name = parser.source_name()?.into();
        while !parser.rest.is_empty() {
            let parameter = parser.ty(0)?;
            parser.result.parameters.push(parameter);
        }
        // Whatever we would not write the same way, we have not understood.
        Some(parser.result).filter(|result| !result.parameters.is_empty() && result.text() == text)
    }

    pub fn parameter_count(&self) -> usize {
        self.parameters.len()
    }

    /// Without `void` and `...`.
    pub fn parameter_kinds(&self) -> impl Iterator<Item = ParameterKind> {
        self.parameters.iter().filter_map(|&parameter| {
            Some(match &self.nodes[parameter] {
                Node::Builtin(code) => {
                    Some(ParameterKind::of_builtin(code, self.is_opencl)).filter(|&kind| kind != ParameterKind::Void)?
                }
                Node::Named(name) if is_handle(name) => ParameterKind::Other,
                Node::Wrapped(prefix, _) if prefix.starts_with("Dv") => {
                    prefix[2..].trim_end_matches('_').parse().map_or(ParameterKind::Record, ParameterKind::Vector)
                }
                Node::Named(_) => ParameterKind::Composite,
                Node::Wrapped(..) => ParameterKind::Record,
                Node::Pointer(..) | Node::Qualified { .. } => ParameterKind::Other,
            })
        })
    }

    fn intern(&mut self, node: Node) -> TypeId {
        *self.ids.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        })
    }

    /// Whether a parameter has one of OpenCL's own types, such as an image.
    pub fn has_handles(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node, Node::Named(name) if is_handle(name)))
    }

    /// For each parameter that is such a type, its name, as `image2d_ro` or `event`.
    pub fn parameter_handles(&self) -> impl Iterator<Item = Option<&str>> {
        self.parameters.iter().map(|&parameter| match &self.nodes[parameter] {
            Node::Named(name) if is_handle(name) => Some(name.split_once("ocl_")?.1),
            _ => None,
        })
    }

    pub fn gives_event(&self) -> bool {
        self.name.starts_with("async_work_group_")
    }

    /// The space of a type, which an array has on its elements.
    fn space_of(&self, ty: TypeId) -> Option<&Qualifier> {
        match &self.nodes[ty] {
            Node::Wrapped(prefix, element) if prefix.starts_with('A') => self.space_of(*element),
            Node::Qualified { space, .. } => Some(space),
            _ => None,
        }
    }

    fn in_space(&mut self, ty: TypeId, space: Qualifier) -> TypeId {
        let (letters, inner) = match self.nodes[ty].clone() {
            Node::Wrapped(prefix, element) if prefix.starts_with('A') => {
                let element = self.in_space(element, space);
                return self.intern(Node::Wrapped(prefix, element));
            }
            Node::Qualified { letters, inner, .. } => (letters, inner),
            _ => (String::new(), ty),
        };
        let is_plain = !self.is_opencl && space.spelling.is_empty() && letters.is_empty();
        if is_plain { inner } else { self.intern(Node::Qualified { space, letters, inner }) }
    }

    /// Makes a parameter point into `space`. Gives `None` if it is no pointer.
    pub fn set_space(&mut self, parameter: usize, spelling: String) -> Option<()> {
        let Node::Pointer(letter, pointee) = self.nodes[*self.parameters.get(parameter)?] else { return None };
        let pointee = self.in_space(pointee, Qualifier { spelling, origin: String::new() });
        self.parameters[parameter] = self.intern(Node::Pointer(letter, pointee));
        Some(())
    }

    /// Gives all that is pointed to the space that `respell` makes of its old one. The default space is spelled "".
    pub fn map_spaces(&mut self, respell: &mut dyn FnMut(&str) -> String) {
        let mut new_ids: Vec<TypeId> = Vec::new();
        for id in 0..self.nodes.len() {
            let node = match self.nodes[id].clone() {
                Node::Wrapped(prefix, inner) => Node::Wrapped(prefix, new_ids[inner]),
                Node::Qualified { space, letters, inner } => Node::Qualified { space, letters, inner: new_ids[inner] },
                Node::Pointer(letter, pointee) => {
                    let old = self.space_of(pointee).map_or(String::new(), |space| space.spelling.clone());
                    let spelling = respell(&old);
                    let origin = if self.is_opencl && spelling.is_empty() { old } else { String::new() };
                    Node::Pointer(letter, self.in_space(new_ids[pointee], Qualifier { spelling, origin }))
                }
                leaf => leaf,
            };
            new_ids.push(self.intern(node));
        }
        self.parameters.iter_mut().for_each(|parameter| *parameter = new_ids[*parameter]);
    }

    pub fn text(&self) -> Vec<u8> {
        let (mut text, mut numbers) =
            (format!("_Z{}{}{}", self.linkage, self.name.len(), self.name), FxHashMap::default());
        self.parameters.iter().for_each(|&parameter| self.write(parameter, &mut text, &mut numbers));
        text.into_bytes()
    }

    fn write(&self, ty: TypeId, text: &mut String, numbers: &mut FxHashMap<TypeId, usize>) {
        if let Some(&number) = numbers.get(&ty) {
            return text.push_str(&substitution(number));
        }
        let (prefix, inner) = match &self.nodes[ty] {
            Node::Builtin(code) => return text.push_str(code),
            Node::Named(name) => (name.clone(), None),
            Node::Wrapped(prefix, inner) => (prefix.clone(), Some(*inner)),
            Node::Pointer(letter, inner) => (letter.to_string(), Some(*inner)),
            Node::Qualified { space, letters, inner } => match &space.spelling {
                space if space.is_empty() => (letters.clone(), Some(*inner)),
                space => (format!("U{}{space}{letters}", space.len()), Some(*inner)),
            },
        };
        text.push_str(&prefix);
        inner.into_iter().for_each(|inner| self.write(inner, text, numbers));
        numbers.insert(ty, numbers.len());
    }
}

fn is_handle(name: &str) -> bool {
    name.trim_start_matches(|next: char| next.is_ascii_digit()).starts_with("ocl_")
}

fn substitution(number: usize) -> String {
    let (mut digits, mut left) = (String::new(), number.checked_sub(1));
    while let Some(value) = left {
        digits.insert(0, char::from_digit((value % 36) as u32, 36).unwrap_or_default().to_ascii_uppercase());
        left = Some(value / 36).filter(|&rest| rest > 0);
    }
    format!("S{digits}_")
}

impl<'a> Parser<'a> {
    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> Option<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(length)?;
        Some(taken)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|next| !wanted(next)).unwrap_or(self.rest.len());
        self.take(length).unwrap_or_default()
    }

    fn take_through_underscore(&mut self) -> Option<&'a str> {
        self.take(self.rest.find('_')? + 1)
    }

    fn source_name(&mut self) -> Option<&'a str> {
        let length = self.take_while(|next| next.is_ascii_digit()).parse().ok()?;
        self.take(length)
    }

    fn ty(&mut self, depth: usize) -> Option<TypeId> {
        let inner = |parser: &mut Self| parser.ty(Some(depth + 1).filter(|&depth| depth < DEEPEST_TYPE)?);
        let node = match self.rest.as_bytes() {
            [b'S', ..] => {
                let digits = self.take_through_underscore()?[1..].trim_end_matches('_');
                let number =
                    if digits.is_empty() { 0 } else { usize::from_str_radix(digits, 36).ok()?.checked_add(1)? };
                return self.substitutions.get(number).copied().filter(|&ty| self.depth_of(ty) + depth < DEEPEST_TYPE);
            }
            [b'0'..=b'9', ..] => self.source_name().map(|name| Node::Named(format!("{}{name}", name.len())))?,
            &[letter @ (b'P' | b'R' | b'O'), ..] => {
                self.take(1);
                Node::Pointer(letter.into(), self.pointee(depth)?)
            }
            [b'D', b'v', b'0'..=b'9', ..] | [b'A', ..] => {
                Node::Wrapped(self.take_through_underscore()?.into(), inner(self)?)
            }
            [b'C', ..] => Node::Wrapped(self.take(1)?.into(), inner(self)?),
            _ if self.rest.starts_with("U7_Atomic") => {
                Node::Wrapped(self.take("U7_Atomic".len())?.into(), inner(self)?)
            }
            [b'U' | b'r' | b'V' | b'K', ..] => {
                let spelling = if self.skip("U") { self.source_name()? } else { "" }.into();
                let space = Qualifier { spelling, origin: String::new() };
                let letters = self.take_while(|next| "rVK".contains(next)).into();
                Node::Qualified { space, letters, inner: inner(self)? }
            }
            _ if self.rest.starts_with("DF16b") => Node::Builtin(self.take("DF16b".len())?.into()),
            [b'D', b'F', ..] => Node::Builtin(self.take_through_underscore()?.into()),
            [b'D', b'h' | b'i' | b's' | b'u' | b'n', ..] => Node::Builtin(self.take(2)?.into()),
            [letter, ..] if b"vwbcahstijlmxynofdegz".contains(letter) => Node::Builtin(self.take(1)?.into()),
            _ => return None,
        };
        Some(self.add(node))
    }

    fn add(&mut self, node: Node) -> TypeId {
        let is_builtin = matches!(node, Node::Builtin(_));
        let id = self.result.intern(node);
        self.substitutions.extend((!is_builtin).then_some(id));
        id
    }

    fn pointee(&mut self, depth: usize) -> Option<TypeId> {
        let depth = Some(depth + 2).filter(|&depth| depth < DEEPEST_TYPE)?;
        if self.rest.starts_with('A') {
            let array = Node::Wrapped(self.take_through_underscore()?.into(), self.pointee(depth)?);
            return Some(self.add(array));
        }
        let inner = self.ty(depth)?;
        let has_unspelled_space = self.result.is_opencl && self.result.space_of(inner).is_none();
        Some(if has_unspelled_space {
            self.add(Node::Qualified { space: Qualifier::default(), letters: String::new(), inner })
        } else {
            inner
        })
    }

    fn depth_of(&self, ty: TypeId) -> usize {
        let inner = |&ty: &TypeId| match self.result.nodes[ty] {
            Node::Wrapped(_, inner) | Node::Pointer(_, inner) | Node::Qualified { inner, .. } => Some(inner),
            Node::Builtin(_) | Node::Named(_) => None,
        };
        std::iter::successors(Some(ty), inner).count()
    }
}
