//! Modules to and from text and bitcode.

use crate::module::new_context;
use crate::sys::{bit_writer::LLVMWriteBitcodeToMemoryBuffer, core::*, prelude::*};
use crate::text::{c_string, taken};
use crate::{Module, Pointers};
use std::ffi::{c_char, c_int};

unsafe extern "C" {
    fn GenXParseText(
        context: LLVMContextRef,
        bytes: *const u8,
        size: usize,
        name: *const c_char,
        message: &mut *mut c_char,
        line: &mut c_int,
        column: &mut c_int,
    ) -> LLVMModuleRef;
    fn GenXParseBitcode(
        context: LLVMContextRef,
        bytes: *const u8,
        size: usize,
        name: *const c_char,
        message: &mut *mut c_char,
    ) -> LLVMModuleRef;
    fn GenXBitcodeProducer(bytes: *const u8, size: usize) -> *mut c_char;
}

/// Whether `bytes` start as bitcode does, bare or in its wrapper.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xC0\xDE") || bytes.starts_with(b"\xDE\xC0\x17\x0B")
}

/// The major version of the LLVM that wrote some bitcode.
pub fn bitcode_version(bytes: &[u8]) -> Option<u32> {
    let producer = unsafe { taken(GenXBitcodeProducer(bytes.as_ptr(), bytes.len())) };
    producer.strip_prefix("LLVM")?.split('.').next()?.parse().ok()
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    pub message: String,
    /// Line and column, both from 1. Bitcode has none.
    pub position: Option<(usize, usize)>,
}

impl Module {
    /// Reads text or bitcode, keeping the kind of pointers that it uses.
    pub fn parse(bytes: &[u8], name: &str) -> Result<Self, ParseError> {
        let is_bitcode = is_bitcode(bytes);
        // Bitcode's type table comes first, so a typed context rejects `ptr` before any real work.
        let pointers = if is_bitcode { Pointers::Typed } else { pointers_in(bytes) };
        Self::parse_as(bytes, name, pointers).or_else(|error| {
            // Text may also mix the two kinds, and then it is opaque.
            let may_be_opaque = pointers == Pointers::Typed && (is_bitcode || error.message == "expected type");
            if may_be_opaque { Self::parse_as(bytes, name, Pointers::Opaque) } else { Err(error) }
        })
    }

    pub fn parse_as(bytes: &[u8], name: &str, pointers: Pointers) -> Result<Self, ParseError> {
        let (context, name) = (new_context(pointers), c_string(name));
        let (mut message, mut line, mut column) = (std::ptr::null_mut(), 0, 0);
        let (start, size, name) = (bytes.as_ptr(), bytes.len(), name.as_ptr());
        let raw = if is_bitcode(bytes) {
            unsafe { GenXParseBitcode(context.raw(), start, size, name, &mut message) }
        } else {
            unsafe { GenXParseText(context.raw(), start, size, name, &mut message, &mut line, &mut column) }
        };
        if raw.is_null() {
            let position = (line > 0).then_some((line as usize, column.max(0) as usize + 1));
            return Err(ParseError { message: unsafe { taken(message) }, position });
        }
        Ok(Self::wrap(raw, Some(context)))
    }

    pub fn to_text(&self) -> String {
        unsafe { taken(LLVMPrintModuleToString(self.raw)) }
    }

    pub fn to_bitcode(&self) -> Vec<u8> {
        unsafe {
            let buffer = LLVMWriteBitcodeToMemoryBuffer(self.raw);
            let bytes =
                std::slice::from_raw_parts(LLVMGetBufferStart(buffer).cast(), LLVMGetBufferSize(buffer)).to_vec();
            LLVMDisposeMemoryBuffer(buffer);
            bytes
        }
    }
}

/// The first `*` or `ptr` outside comments, strings and names decides. Text with neither stays readable by old LLVMs.
fn pointers_in(mut text: &[u8]) -> Pointers {
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"%@!$._-:".contains(&byte);
    while let Some((&first, rest)) = text.split_first() {
        let until = |end: &dyn Fn(u8) -> bool| rest.iter().position(|&byte| end(byte)).unwrap_or(rest.len());
        let skipped = match first {
            b'*' => break,
            b';' => until(&|byte| byte == b'\n'),
            b'"' => rest.len().min(until(&|byte| byte == b'"') + 1),
            _ if in_word(first) => until(&|byte| !in_word(byte)),
            _ => 0,
        };
        if &text[..=skipped] == b"ptr" {
            return Pointers::Opaque;
        }
        text = &rest[skipped..];
    }
    Pointers::Typed
}
