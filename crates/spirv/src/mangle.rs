//! The part of Itanium name mangling that OpenCL C's builtins use, in both directions.

use genx::llvm::{Module, Type};
use std::fmt::Write;

/// The scalar types: code, OpenCL C name, and bits.
const SCALARS: [(&str, &str, u32); 18] = [
    ("v", "void", 0),
    ("b", "bool", 1),
    ("c", "char", 8),
    ("a", "char", 8),
    ("h", "uchar", 8),
    ("s", "short", 16),
    ("t", "ushort", 16),
    ("i", "int", 32),
    ("j", "uint", 32),
    ("l", "long", 64),
    ("m", "ulong", 64),
    ("x", "long", 64),
    ("y", "ulong", 64),
    ("Dh", "half", 16),
    ("DF16_", "half", 16),
    ("f", "float", 32),
    ("d", "double", 64),
    ("z", "...", 0),
];

/// The longest list of parameters that is decoded, which bounds the recursion.
const MAX_LENGTH: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar {
    code: &'static str,
    pub name: &'static str,
    pub bits: u32,
}

impl Scalar {
    fn all() -> impl Iterator<Item = Self> {
        SCALARS.into_iter().map(|(code, name, bits)| Self { code, name, bits })
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|scalar| scalar.name == name)
    }

    /// That of each lane of a number type.
    pub fn of(ty: Type<'_>, unsigned: bool) -> Option<Self> {
        let (bits, is_float) =
            ty.scalar().int_bits().map(|bits| (bits, false)).or(ty.scalar().float_bits().map(|bits| (bits, true)))?;
        let unsigned = unsigned && !is_float && bits > 1;
        Self::all().find(|scalar| (scalar.bits, scalar.is_float(), scalar.is_unsigned()) == (bits, is_float, unsigned))
    }

    pub fn ty(self, module: &Module) -> Type<'_> {
        match self.bits {
            0 => module.void_type(),
            bits if self.is_float() => module.float_type(bits),
            bits => module.int_type(bits),
        }
    }

    pub fn is_unsigned(self) -> bool {
        self.name.starts_with('u')
    }

    pub fn is_float(self) -> bool {
        matches!(self.name, "half" | "float" | "double")
    }
}

/// The type of a parameter, as OpenCL C sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CType {
    Scalar(Scalar),
    Named(String),
    Vector(u32, Box<CType>),
    Pointer(Box<CType>),
    Atomic(Box<CType>),
    Qualified(Qualifiers, Box<CType>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Qualifiers {
    pub address_space: u32,
    pub is_volatile: bool,
    pub is_const: bool,
}

impl CType {
    pub fn pointer(self, qualifiers: Qualifiers) -> Self {
        let plain = qualifiers == Qualifiers::default();
        Self::Pointer(Box::new(if plain { self } else { Self::Qualified(qualifiers, Box::new(self)) }))
    }

    /// Whether the number at the bottom of this type is unsigned.
    pub fn is_unsigned(&self) -> bool {
        match self {
            Self::Scalar(scalar) => scalar.is_unsigned(),
            Self::Named(_) => false,
            Self::Vector(_, inner) | Self::Pointer(inner) | Self::Atomic(inner) | Self::Qualified(_, inner) => {
                inner.is_unsigned()
            }
        }
    }

    /// Makes the integer at the bottom of this type unsigned.
    pub fn make_unsigned(&mut self) {
        match self {
            Self::Scalar(scalar) => *scalar = Scalar::named(&format!("u{}", scalar.name)).unwrap_or(*scalar),
            Self::Named(_) => {}
            Self::Vector(_, inner) | Self::Pointer(inner) | Self::Atomic(inner) | Self::Qualified(_, inner) => {
                inner.make_unsigned()
            }
        }
    }

    fn write<'t>(&'t self, text: &mut String, seen: &mut Vec<&'t Self>) {
        if let Some(index) = seen.iter().position(|&earlier| earlier == self) {
            let digit = index.checked_sub(1).and_then(|number| char::from_digit(number as u32, 36));
            return text.extend(['S'].into_iter().chain(digit.map(|digit| digit.to_ascii_uppercase())).chain(['_']));
        }
        let _ = match self {
            Self::Scalar(scalar) => return text.push_str(scalar.code),
            Self::Named(name) => write!(text, "{}{name}", name.len()),
            Self::Vector(lanes, _) => write!(text, "Dv{lanes}_"),
            Self::Pointer(_) => write!(text, "P"),
            Self::Atomic(_) => write!(text, "U7_Atomic"),
            Self::Qualified(qualifiers, _) => {
                let space = format!("AS{}", qualifiers.address_space);
                let space =
                    if qualifiers.address_space == 0 { String::new() } else { format!("U{}{space}", space.len()) };
                write!(
                    text,
                    "{space}{}{}",
                    if qualifiers.is_volatile { "V" } else { "" },
                    if qualifiers.is_const { "K" } else { "" }
                )
            }
        };
        if let Self::Vector(_, inner) | Self::Pointer(inner) | Self::Atomic(inner) | Self::Qualified(_, inner) = self {
            inner.write(text, seen);
        }
        // One digit numbers a substitution, which is more than any builtin needs.
        if seen.len() <= 36 {
            seen.push(self);
        }
    }
}

pub fn mangle(name: &str, parameters: &[CType]) -> String {
    let (mut text, mut seen) = (format!("_Z{}{name}", name.len()), Vec::new());
    parameters.iter().for_each(|parameter| parameter.write(&mut text, &mut seen));
    if parameters.is_empty() { text + "v" } else { text }
}

/// The plain name, and as many of the parameters as can be decoded. A name that is not mangled has none.
pub fn demangle(symbol: &str) -> (&str, Vec<CType>) {
    let mut decoder = Decoder { rest: symbol, seen: Vec::new() };
    let Some(name) = decoder.eat("_Z").then(|| decoder.name()).flatten() else { return (symbol, Vec::new()) };
    let decodable = decoder.rest.len() <= MAX_LENGTH;
    (name, std::iter::from_fn(|| decodable.then(|| decoder.parameter())?).collect())
}

struct Decoder<'s> {
    rest: &'s str,
    seen: Vec<CType>,
}

impl<'s> Decoder<'s> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> Option<&'s str> {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(length)?;
        Some(taken)
    }

    fn number(&mut self) -> Option<u32> {
        self.take(self.rest.bytes().take_while(u8::is_ascii_digit).count())?.parse().ok()
    }

    fn name(&mut self) -> Option<&'s str> {
        let length = self.number()?;
        self.take(length as usize)
    }

    fn parameter(&mut self) -> Option<CType> {
        if let Some(scalar) = Scalar::all().find(|scalar| self.eat(scalar.code)) {
            return Some(CType::Scalar(scalar));
        }
        let ty = if self.eat("S") {
            let digits = self.take(self.rest.find('_')?)?;
            self.eat("_");
            let index = if digits.is_empty() { 0 } else { usize::from_str_radix(digits, 36).ok()?.checked_add(1)? };
            return self.seen.get(index).cloned();
        } else if self.eat("Dv") {
            let lanes = self.number().filter(|_| self.eat("_"))?;
            CType::Vector(lanes, Box::new(self.parameter()?))
        } else if self.eat("P") || self.eat("R") {
            CType::Pointer(Box::new(self.parameter()?))
        } else if self.eat("U7_Atomic") {
            CType::Atomic(Box::new(self.parameter()?))
        } else if self.rest.starts_with(['U', 'r', 'V', 'K']) {
            let address_space = if self.eat("U") { self.name()?.strip_prefix("AS")?.parse().ok()? } else { 0 };
            self.eat("r");
            let qualifiers = Qualifiers { address_space, is_volatile: self.eat("V"), is_const: self.eat("K") };
            CType::Qualified(qualifiers, Box::new(self.parameter()?))
        } else {
            CType::Named(self.name()?.to_owned())
        };
        self.seen.push(ty.clone());
        Some(ty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_from_clang_survive_both_directions() {
        for symbol in [
            "_Z8upsampleDv4_jS_",
            "_Z5fractDv2_fPU3AS1S_",
            "_Z6remquoDv4_fS_PU3AS4Dv4_i",
            "_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f",
            "_Z21async_work_group_copyPU3AS3Dv2_cPU3AS1KS_j9ocl_event",
            "_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_",
        ] {
            let (name, parameters) = demangle(symbol);
            assert_eq!(mangle(name, &parameters), symbol);
        }
    }

    #[test]
    fn signedness_is_seen_through_substitutions() {
        let signs: Vec<_> = demangle("_Z1fDv4_iDv4_jS_S0_").1.iter().map(CType::is_unsigned).collect();
        assert_eq!(signs, [false, true, false, true]);
    }

    #[test]
    fn other_names_are_left_whole() {
        assert_eq!(demangle("printf"), ("printf", vec![]));
        assert_eq!(demangle("_ZN4sycl3fooEv"), ("_ZN4sycl3fooEv", vec![]));
        assert_eq!(demangle("_Z99short"), ("_Z99short", vec![]));
    }
}
