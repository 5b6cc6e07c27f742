//! Reads the assembly that `ocloc disasm` prints.

use crate::number::{Class, Number, Type};
use regex_lite::{Captures, Regex};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum File {
    General,
    Accumulator,
    Address,
    Flag,
    Control,
    /// `null`, and the registers of the thread's state. They read as zero.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Direct {
        file: File,
        register: usize,
        element: usize,
    },
    /// At `offset` bytes past the address in this word of `a0`. With no vertical stride, each row has its own word.
    Indirect {
        word: usize,
        offset: i64,
    },
    Immediate(i128),
    /// Eight numbers of four bits.
    Nibbles(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub place: Place,
    pub ty: Type,
    pub vstride: Option<usize>,
    pub width: usize,
    pub stride: usize,
    pub is_negated: bool,
    pub is_inverted: bool,
    pub is_absolute: bool,
    pub saturates: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Predicate {
    pub flag: usize,
    pub is_inverted: bool,
    /// Each lane asks whether all (`true`) or any of its group of so many bits are set.
    pub group: (bool, usize),
}

#[derive(Debug)]
pub struct Instruction {
    pub text: String,
    pub mnemonic: String,
    pub predicate: Option<Predicate>,
    pub lanes: usize,
    pub first_channel: usize,
    /// Such as `lt`, with the first bit of its flag.
    pub condition: Option<(String, usize)>,
    /// The operands as they are written.
    pub words: Vec<String>,
    /// The destination and the sources, if all have a type.
    pub operands: Option<Vec<Operand>>,
}

pub struct Listing {
    pub instructions: Vec<Instruction>,
    pub labels: FxHashMap<String, usize>,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

static INSTRUCTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:\(W?&?(?:(?<not>~)?(?<if>f\d\.\d)(?:\.(?<group>any|all)(?<size>\d+)h)?)?\))?\s*(?<mnemonic>[\w.]+)\s*",
        r"(?:\((?<lanes>\d+)\|M(?<channel>\d+)\))?\s*(?:\((?<test>\w\w)\)(?<flag>f\d\.\d))?(?<operands>[^{/]*)",
    ))
});

static REGISTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?<sat>\(sat\))?(?<sign>[-~])?(?<abs>\(abs\))?",
        r"(?:r\[a0\.(?<word>\d+)(?:,(?<offset>-?\d+))?\]|(?<file>[a-z]+)(?<register>\d*)(?:\.(?<element>\d+))?)",
        r"<(?:(?<vstride>\d+);)?(?:(?<width>\d+),)?(?<stride>\d+)>$",
    ))
});

fn number<T: std::str::FromStr>(found: &Captures<'_>, name: &str) -> Option<T> {
    found.name(name)?.as_str().parse().ok()
}

/// The first bit of a flag such as `f1.0`.
fn flag_bit(name: &str) -> usize {
    let digit = |at: usize| usize::from(name.as_bytes()[at] - b'0');
    32 * digit(1) + 16 * digit(3)
}

impl Listing {
    pub fn parse(text: &str) -> Self {
        let (mut instructions, mut labels) = (Vec::new(), FxHashMap::default());
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")) {
            match line.strip_suffix(':') {
                Some(label) => _ = labels.insert(label.to_owned(), instructions.len()),
                None => instructions.push(Instruction::parse(line)),
            }
        }
        Self { instructions, labels }
    }
}

impl Instruction {
    /// A line that is not understood gets no mnemonic, and so stops the thread that reaches it.
    fn parse(line: &str) -> Self {
        let found = INSTRUCTION.captures(line);
        let text = |name| Some(found.as_ref()?.name(name)?.as_str());
        let count = |name| number(found.as_ref()?, name);
        let words = text("operands").unwrap_or_default().replace(", ", ",");
        let words: Vec<_> = words.split_whitespace().map(str::to_owned).collect();
        Self {
            text: line.split_whitespace().collect::<Vec<_>>().join(" "),
            mnemonic: text("mnemonic").unwrap_or_default().to_owned(),
            predicate: text("if").map(|flag| Predicate {
                flag: flag_bit(flag),
                is_inverted: text("not").is_some(),
                group: (text("group") == Some("all"), count("size").unwrap_or(1)),
            }),
            lanes: count("lanes").unwrap_or(1),
            first_channel: count("channel").unwrap_or(0),
            condition: text("test").zip(text("flag")).map(|(test, flag)| (test.to_owned(), flag_bit(flag))),
            operands: words.iter().map(|word| Operand::parse(word)).collect(),
            words,
        }
    }

    /// Whether it has an option such as `EOT`.
    pub fn has(&self, option: &str) -> bool {
        self.text.split_once('{').is_some_and(|(_, options)| options.split([',', '}']).any(|own| own == option))
    }
}

impl Operand {
    fn parse(word: &str) -> Option<Self> {
        let (body, type_name) = word.rsplit_once(':')?;
        let (ty, found) = (Type::named(type_name)?, REGISTER.captures(body));
        let text = |name| Some(found.as_ref()?.name(name)?.as_str());
        let count = |name| number(found.as_ref()?, name);
        let place = match (&found, count("word")) {
            (None, _) if type_name.ends_with('v') => Place::Nibbles(integer(body)? as u32),
            (None, _) => Place::Immediate(immediate(body, ty)?),
            (Some(found), Some(word)) => Place::Indirect { word, offset: number(found, "offset").unwrap_or(0) },
            (Some(_), None) => Place::Direct {
                file: file(text("file")?)?,
                register: count("register").unwrap_or(0),
                element: count("element").unwrap_or(0),
            },
        };
        let stride = count("stride").unwrap_or(0);
        let (vstride, width) = match (count("vstride"), count("width")) {
            // A source of a three-operand instruction leaves its width to be worked out.
            (Some(vstride), None) => (Some(vstride), usize::checked_div(vstride, stride).unwrap_or(1).max(1)),
            (None, None) => (Some(stride), 1),
            (vstride, Some(width)) => (vstride, width),
        };
        Some(Self {
            place,
            ty,
            vstride,
            width,
            stride,
            is_negated: text("sign") == Some("-"),
            is_inverted: text("sign") == Some("~"),
            is_absolute: text("abs").is_some(),
            saturates: text("sat").is_some(),
        })
    }
}

fn file(name: &str) -> Option<File> {
    Some(match name {
        "r" => File::General,
        "acc" => File::Accumulator,
        "a" => File::Address,
        "f" => File::Flag,
        "cr" => File::Control,
        "null" | "sr" => File::Nothing,
        _ => return None,
    })
}

/// In decimal or hexadecimal.
pub fn integer(text: &str) -> Option<i128> {
    match text.split_once("0x") {
        Some((sign, digits)) => i128::from_str_radix(&format!("{sign}{digits}"), 16).ok(),
        None => text.parse().ok(),
    }
}

/// The driver moves integers as floats too, so a NaN keeps its bits.
fn immediate(text: &str, ty: Type) -> Option<i128> {
    if ty.class != Class::Float || text.starts_with("0x") {
        return integer(text);
    }
    let Some((kind, rest)) = text.split_once("nan(") else {
        return Some(ty.encode(Number::Float(text.parse().ok()?), false));
    };
    let infinity = ty.encode(Number::Float(f64::INFINITY), false);
    let quiet = i128::from(kind.ends_with('q')) << (infinity.trailing_zeros() - 1);
    Some(i128::from(kind.starts_with('-')) << (ty.bits() - 1) | infinity | quiet | integer(rest.strip_suffix(')')?)?)
}
