//! Reads what the name of any C++ function says of its parameters, also that of a member or a template.
//!
//! It only sorts the types into kinds. `MangledName` keeps them whole, and reads fewer names.

use crate::targets::mangling::{MangledName, ParameterKind};

/// Types nest far less deeply than this in real names, and it bounds the recursion.
const DEEPEST_TYPE: usize = 64;

pub struct NamedParameters {
    /// Without `void` and `...`.
    pub kinds: Vec<ParameterKind>,
    /// Only a template's name has it.
    pub result: Option<ParameterKind>,
    /// The name of a member looks like that of a function in a namespace.
    pub may_have_this: bool,
}

impl NamedParameters {
    /// Gives `None` for what is no Itanium name, and for one with an expression or a pack among its parameters.
    pub fn of(name: &[u8], is_opencl: bool) -> Option<Self> {
        if let Some(plain) = MangledName::parse(name, is_opencl) {
            return Some(Self { kinds: plain.parameter_kinds().collect(), result: None, may_have_this: false });
        }
        let mut reader = Reader { rest: name.strip_prefix(b"_Z")?, is_opencl, ..Reader::default() };
        let may_have_this = matches!(reader.rest, [b'N' | b'Z', ..]);
        let (result, mut kinds) = reader.function()?;
        kinds.retain(|&kind| kind != ParameterKind::Void);
        matches!(reader.rest, [] | [b'.', ..]).then_some(Self { kinds, result, may_have_this })
    }
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a [u8],
    is_opencl: bool,
    depth: usize,
    substitutions: Vec<ParameterKind>,
    /// What `T_` and its kin stand for.
    template_arguments: Vec<ParameterKind>,
}

/// What the end of a name shows.
#[derive(Default)]
struct Name {
    template_arguments: Option<Vec<ParameterKind>>,
    /// As a constructor, a destructor or a conversion.
    spells_no_result: bool,
}

impl<'a> Reader<'a> {
    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix.as_bytes()).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> Option<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(length)?;
        str::from_utf8(taken).ok()
    }

    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> Option<&'a str> {
        self.take(self.rest.iter().take_while(|next| wanted(next)).count())
    }

    /// The digits before an underscore, which may be none.
    fn digits(&mut self) -> Option<&'a str> {
        self.take_while(|next| next.is_ascii_digit() || next.is_ascii_uppercase()).filter(|_| self.skip("_"))
    }

    fn identifier(&mut self) -> Option<&'a str> {
        let length = self.take_while(u8::is_ascii_digit)?.parse().ok()?;
        self.take(length)
    }

    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth < DEEPEST_TYPE)?;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn function(&mut self) -> Option<(Option<ParameterKind>, Vec<ParameterKind>)> {
        let name = self.name()?;
        let has_result = name.template_arguments.is_some() && !name.spells_no_result;
        name.template_arguments.into_iter().for_each(|arguments| self.template_arguments = arguments);
        let result = if has_result { Some(self.ty()?) } else { None };
        Some((result, self.types().filter(|kinds| !kinds.is_empty())?))
    }

    fn types(&mut self) -> Option<Vec<ParameterKind>> {
        let mut kinds = Vec::new();
        while !matches!(self.rest, [] | [b'E' | b'.', ..] | [b'R' | b'O', b'E', ..]) {
            kinds.push(self.ty()?);
        }
        Some(kinds)
    }

    /// Each start of a name can be repeated. The caller notes the whole, if it is a type's.
    fn name(&mut self) -> Option<Name> {
        if self.skip("Z") {
            self.deeper(Self::function).filter(|_| self.skip("E"))?;
            return self.deeper(Self::name);
        }
        let is_nested = self.skip("N");
        self.take_while(|next| is_nested && b"rVKRO".contains(next))?;
        self.skip("St");
        let (mut name, mut is_new) = (Name::default(), false);
        for step in 0.. {
            if if is_nested { self.skip("E") } else { step > 0 && !self.rest.starts_with(b"I") || step > 1 } {
                break;
            }
            self.substitutions.extend(is_new.then_some(ParameterKind::Composite));
            is_new = !self.rest.starts_with(b"S");
            if self.skip("I") {
                name.template_arguments = Some(self.template_arguments()?);
            } else {
                name = Name { template_arguments: None, spells_no_result: self.word()? };
            }
        }
        Some(name)
    }

    /// One word of a name. It tells whether a function of that name spells no result.
    fn word(&mut self) -> Option<bool> {
        let spells_no_result = matches!(self.rest, [b'C' | b'D', ..] | [b'c', b'v', ..]);
        self.skip("L");
        let start = self.rest;
        match start {
            [b'0'..=b'9', ..] => drop(self.identifier()?),
            [b'S', b'a'..=b'z', ..] | [b'C' | b'D', b'0'..=b'5', ..] => drop(self.take(2)?),
            [b'S' | b'T', ..] => drop((self.take(1), self.digits()?)),
            _ if self.skip("Ut") => drop(self.digits()?),
            _ if self.skip("Ul") => drop((self.types()?, self.take(1), self.digits()?)),
            _ if self.skip("cv") => drop(self.ty()?),
            _ if self.skip("li") => drop(self.identifier()?),
            [b'a'..=b'z', b'a'..=b'z' | b'A'..=b'Z', ..] => drop(self.take(2)?),
            _ => return None,
        }
        while self.skip("B") {
            self.identifier()?;
        }
        Some(spells_no_result)
    }

    fn template_arguments(&mut self) -> Option<Vec<ParameterKind>> {
        let mut kinds = Vec::new();
        while !self.skip("E") {
            kinds.push(if self.skip("J") {
                self.deeper(Self::template_arguments).map(|_| ParameterKind::Record)?
            } else if self.skip("L") {
                self.ty().filter(|_| self.take_while(|next| next.is_ascii_digit() || *next == b'n').is_some())?;
                self.skip("E").then_some(ParameterKind::Record)?
            } else {
                self.ty()?
            });
        }
        Some(kinds)
    }

    fn ty(&mut self) -> Option<ParameterKind> {
        self.deeper(Self::one_type)
    }

    fn one_type(&mut self) -> Option<ParameterKind> {
        use ParameterKind::*;
        let start = self.rest;
        let kind = match *self.rest {
            [b'P' | b'R' | b'O', ..] => self.take(1).and(self.ty()).map(|_| Other)?,
            [b'C', ..] => self.take(1).and(self.ty()).map(|_| Record)?,
            [b'A', ..] => self.take(1).and(self.digits()).and(self.ty()).map(|_| Record)?,
            // A pointer to a member function is a pair.
            [b'M', ..] => self.take(1).and(self.ty()).and(self.ty()).map(|_| Record)?,
            [b'r' | b'V' | b'K', ..] => {
                self.take_while(|next| b"rVK".contains(next))?;
                // A qualified function type counts once.
                if self.rest.starts_with(b"F") {
                    return self.ty();
                }
                self.ty()?
            }
            [b'U', b'0'..=b'9', ..] => {
                let qualifier = self.take(1).and(self.identifier())?;
                self.take_while(|next| b"rVK".contains(next))?;
                self.ty().map(|inner| if qualifier == "_Atomic" { Record } else { inner })?
            }
            [b'F', ..] | [b'D', b'o', b'F', ..] => {
                let _ = (self.skip("Do"), self.take(1), self.types()?, self.skip("R") || self.skip("O"));
                self.skip("E").then_some(Record)?
            }
            [b'D', b'v', ..] => {
                let lanes = self.take(2).and(self.digits())?.parse().ok()?;
                self.ty().map(|_| Vector(lanes))?
            }
            [b'D', b'F', ..] => {
                return (self.skip("DF16b") || self.take(2).and(self.digits()).is_some()).then_some(Other);
            }
            [b'D', b'h' | b'i' | b's' | b'u' | b'n', ..] => {
                return Some(ParameterKind::of_builtin(self.take(2)?, false));
            }
            [letter, ..] if b"vwbcahstijlmxynofdegz".contains(&letter) => {
                return Some(ParameterKind::of_builtin(self.take(1)?, self.is_opencl));
            }
            [b'T', ..] => {
                let index = self.take(1).and(self.index(10))?;
                *self.template_arguments.get(index).filter(|_| !self.rest.starts_with(b"I"))?
            }
            [b'S', b'0'..=b'9' | b'A'..=b'Z' | b'_', ..] => {
                let index = self.take(1).and(self.index(36))?;
                if !self.skip("I") {
                    // OpenCL counts qualifiers that it does not spell, so there the number is of no use.
                    return if self.is_opencl { Some(Composite) } else { self.substitutions.get(index).copied() };
                }
                self.template_arguments().map(|_| Composite)?
            }
            [b'0'..=b'9' | b'N' | b'S' | b'Z', ..] => {
                self.name()?;
                // Such as `So`, for `std::ostream`.
                if start[0] == b'S' && start.len() == self.rest.len() + 2 {
                    return Some(Composite);
                }
                Composite
            }
            _ => return None,
        };
        self.substitutions.push(kind);
        Some(kind)
    }

    fn index(&mut self, radix: u32) -> Option<usize> {
        let digits = self.digits()?;
        if digits.is_empty() { Some(0) } else { usize::from_str_radix(digits, radix).ok()?.checked_add(1) }
    }
}
