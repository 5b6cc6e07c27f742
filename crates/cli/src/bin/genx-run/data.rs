//! Arrays, as they come from flags and files and go back to files.

use crate::options::{MAX_BUFFER_BYTES, size};
use crate::{npy, picture};
use genx_exec::{Buffer, Image, Output, Scalar};
use genx_opt::tool;
use std::path::Path;

/// NumPy's letter for the kind of an element, and its size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element {
    pub kind: char,
    pub bytes: usize,
}

impl Element {
    pub const BYTE: Self = Self { kind: 'u', bytes: 1 };
}

/// A little-endian array in row-major order.
#[derive(Clone)]
pub struct Data {
    pub bytes: Vec<u8>,
    /// `None` for plain bytes.
    pub element: Option<Element>,
    /// Empty for a plain list. An image has rows, columns and perhaps channels.
    pub shape: Vec<usize>,
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

impl Data {
    pub fn raw(bytes: Vec<u8>) -> Self {
        Self { bytes, element: None, shape: Vec::new() }
    }

    /// From the value of an `--arg`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (prefix, rest) = text.split_once(':').unwrap_or_default();
        match prefix {
            "zeros" => Self::zeros(rest),
            "gray" => Self::read(rest, Some(1)),
            "rgb" => Self::read(rest, Some(3)),
            "rgba" => Self::read(rest, Some(4)),
            "u8" | "u16" | "u32" | "u64" | "i8" | "i16" | "i32" | "i64" | "f32" | "f64" => {
                let (kind, bits) = (prefix.as_bytes()[0] as char, prefix[1..].parse().expect("it ends in digits"));
                let scalar = Scalar { bits, is_float: kind == 'f' };
                let element = Some(Element { kind, bytes: scalar.bytes() });
                Ok(Self { bytes: numbers(rest, scalar)?, element, shape: Vec::new() })
            }
            _ => Self::read(text, None),
        }
    }

    fn zeros(text: &str) -> Result<Self, String> {
        let mut shape = text.split('x').map(size).collect::<Result<Vec<_>, _>>()?;
        let bytes = shape.iter().try_fold(1_usize, |bytes, &count| bytes.checked_mul(count));
        let zeros = Self::raw(vec![0; bytes.filter(|&bytes| bytes <= MAX_BUFFER_BYTES).ok_or("it is over 1024M")?]);
        if shape.len() == 1 {
            return Ok(zeros);
        }
        shape.swap(0, 1);
        Ok(Self { element: Some(Element::BYTE), shape, ..zeros })
    }

    fn read(name: &str, channels: Option<usize>) -> Result<Self, String> {
        let path = Path::new(name);
        let decode = |bytes: Vec<u8>| match () {
            () if channels.is_some() || has_extension(path, "png") => picture::decode(&bytes, channels),
            () if has_extension(path, "npy") => npy::decode(&bytes),
            () => Ok(Self::raw(bytes)),
        };
        decode(tool::read_file(path).map_err(|error| error.message)?).map_err(|error| format!("{name}: {error}"))
    }

    /// A result, with the type and shape that it was given in, or else the type that the kernel stored.
    pub fn after(before: Option<&Self>, output: &Output) -> Self {
        let stored = output
            .stored
            .map(|scalar| Element { kind: if scalar.is_float { 'f' } else { 'u' }, bytes: scalar.bytes() });
        let fits = |element: &Element| {
            matches!(element.bytes, 1 | 2 | 4 | 8) && output.bytes.len().is_multiple_of(element.bytes)
        };
        let element = before.and_then(|data| data.element).or(stored.filter(fits));
        Self { bytes: output.bytes.clone(), element, shape: before.map(|data| data.shape.clone()).unwrap_or_default() }
    }

    /// In the format that the extension of `path` names.
    pub fn encode(&self, path: &Path) -> Result<Vec<u8>, String> {
        match () {
            () if has_extension(path, "png") => picture::encode(self),
            () if has_extension(path, "npy") => Ok(npy::encode(self)),
            () => Ok(self.bytes.clone()),
        }
    }

    pub fn image(&self) -> Option<Image> {
        let &[rows, columns, ..] = &self.shape[..] else { return None };
        (!self.bytes.is_empty()).then(|| {
            let row_bytes = self.bytes.len() / rows;
            Image { row_bytes, rows, pixel_bytes: row_bytes / columns }
        })
    }

    pub fn to_buffer(&self) -> Buffer {
        Buffer { bytes: self.bytes.clone(), image: self.image() }
    }
}

/// The bytes of a list of numbers. An integer may be given as signed or as unsigned.
pub fn numbers(text: &str, scalar: Scalar) -> Result<Vec<u8>, String> {
    let number = |text: &str| -> Option<i128> {
        let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
        let whole = match (digits.strip_prefix("0x"), scalar) {
            (Some(hex), _) => u64::from_str_radix(hex, 16).ok()?,
            (None, Scalar { is_float: true, bits: 32 }) => return text.parse().ok().map(|x: f32| x.to_bits().into()),
            (None, Scalar { is_float: true, bits: 64 }) => return text.parse().ok().map(|x: f64| x.to_bits().into()),
            (None, Scalar { is_float: true, .. }) => {
                return text.parse().ok().map(|x| half::f16::from_f64(x).to_bits().into());
            }
            (None, _) => digits.parse().ok()?,
        };
        let limit = 1 << scalar.bits.min(65);
        Some(sign * i128::from(whole)).filter(|number| (-limit / 2..limit).contains(number))
    };
    let mut bytes = Vec::new();
    for text in text.split(',').map(str::trim) {
        let number = number(text).ok_or_else(|| format!("'{text}' is not a number that fits {scalar}"))?;
        bytes.extend((0..scalar.bytes()).map(|byte| (number >> (8 * byte).min(127)) as u8));
    }
    Ok(bytes)
}
