//! Bytes to a module, or to an error that names the cause.

use crate::{Diagnostic, Error, Format};
use genx::llvm::host::{Crash, guarded};
use genx::llvm::{Module, ParseError, VERSION, bitcode_version};
use genx_spirv::{ReadOptions, format};
use std::borrow::Cow;

/// Syntax that came after LLVM 16.
const NEWER_SYNTAX: &[&str] = &[
    "splat (",
    "#dbg_",
    "captures(",
    "range(",
    "initializes(",
    "nofpclass(",
    "errnomem",
    "target_mem",
    "dead_on_",
    "writable",
    "nocreateundeforpoison",
    "or disjoint",
    " nneg ",
    "icmp samesign",
    "trunc nuw",
    "trunc nsw",
    "getelementptr nuw",
    "getelementptr nusw",
    "inbounds nuw",
    "ptrtoaddr",
];

/// Reads a module in any [`Format`], known by its content. It goes by `name` in messages. It is not verified.
pub fn read_module(bytes: &[u8], name: &str) -> Result<Module, Error> {
    read_module_with(bytes, name, &ReadOptions::for_optimizing(&log_warning))
}

pub(crate) fn log_warning(message: &str) {
    tracing::warn!("{message}");
}

/// As [`read_module`], with options for the case that it is SPIR-V.
pub fn read_module_with(bytes: &[u8], name: &str, options: &ReadOptions<'_>) -> Result<Module, Error> {
    let _span = tracing::info_span!("read").entered();
    let format = Format::of_bytes(bytes);
    let read = || match format {
        Format::Text => read_text(&plain_text(bytes), name),
        Format::Bitcode => read_bitcode(bytes, name).map_err(|error| error.in_file(name)),
        Format::Spirv => genx_spirv::read(bytes, options).map_err(|error| Error::input(error).in_file(name)),
    };
    guarded(read).unwrap_or_else(|crash| Err(unreadable(&crash, format).in_file(name)))
}

/// The error for a crash of LLVM on a module that no pass has touched.
pub(crate) fn unreadable(crash: &Crash, format: Format) -> Error {
    match (format, crash) {
        (Format::Bitcode, Crash::Failed(reason)) => Error::input(format_args!("the bitcode is corrupt ({reason})")),
        (Format::Bitcode, Crash::OutOfMemory) => Error::input("the bitcode is corrupt, or memory ran out"),
        (Format::Text, Crash::Failed(reason)) => Error::input(format_args!("LLVM cannot read it ({reason})")),
        (Format::Spirv, Crash::Failed(reason)) => Error::internal(format_args!("reading SPIR-V failed ({reason})")),
        _ => Error::input(crash),
    }
}

/// UTF-8 with no byte-order mark, from that or from the UTF-16 that Windows tools write.
pub fn plain_text(bytes: &[u8]) -> Cow<'_, [u8]> {
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units).into_bytes())
    };
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => Cow::Borrowed(rest),
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => Cow::Borrowed(bytes),
    }
}

fn read_text(bytes: &[u8], name: &str) -> Result<Module, Error> {
    // LLVM's lexer takes NULs for spaces, so it would read a file of zeros as an empty module.
    if bytes.iter().take(64).any(|&byte| byte == 0) {
        return Err(Error::input("this binary file is neither LLVM bitcode nor SPIR-V").in_file(name));
    }
    Module::parse(bytes, name).map_err(|error| text_error(&error, &String::from_utf8_lossy(bytes), name))
}

fn text_error(error: &ParseError, text: &str, name: &str) -> Error {
    let Some((line, column)) = error.position else { return Error::input(error).in_file(name) };
    let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let line = text[start..].lines().next().unwrap_or_default();
    let newer = NEWER_SYNTAX.iter().find(|syntax| VERSION == 16 && line.contains(*syntax));
    let message = if format::is_assembly(text.as_bytes()) {
        "this is SPIR-V assembly; make a binary of it with spirv-as".to_owned()
    } else if format::is_text(text.as_bytes()) {
        "this is SPIR-V as text; make a binary of it with genx-spirv --to-binary".to_owned()
    } else if let Some(syntax) = newer {
        let syntax = syntax.trim_matches([' ', '(']);
        format!("{error}; '{syntax}' is from a newer LLVM than this build's {VERSION}, so use the LLVM 22 build")
    } else {
        error.to_string()
    };
    Error::input(Diagnostic::in_text(&message, name, text, start + column - 1))
}

fn read_bitcode(bytes: &[u8], name: &str) -> Result<Module, Error> {
    // LLVM would often read it, and wrongly: 16 takes a newer `getelementptr nuw` for `inbounds`.
    if let Some(version) = bitcode_version(bytes).filter(|&version| version > VERSION) {
        let advice = if version <= 22 { "; use the LLVM 22 build" } else { "" };
        let message = format!("the bitcode is from LLVM {version}, newer than this build's {VERSION}{advice}");
        return Err(Error::input(message));
    }
    Module::parse(bytes, name).map_err(|error| Error::input(format_args!("the bitcode is corrupt ({error})")))
}
