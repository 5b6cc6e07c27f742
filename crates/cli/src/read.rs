use crate::{Diagnostic, Error, Format};
use genx::llvm::{Module, ParseError};

/// Reads a module in any [`Format`], known by its content. It goes by `name` in messages. It is not verified.
pub fn read_module(bytes: &[u8], name: &str) -> Result<Module, Error> {
    let _span = tracing::info_span!("read").entered();
    match Format::of_bytes(bytes) {
        Format::Text => {
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            Module::parse(bytes, name).map_err(|error| text_error(&error, bytes, name))
        }
        Format::Bitcode => Module::parse(bytes, name).map_err(|error| Error::input(error).in_file(name)),
        Format::Spirv => Err(Error::input("this build cannot read SPIR-V").in_file(name)),
    }
}

fn text_error(error: &ParseError, bytes: &[u8], name: &str) -> Error {
    let Some((line, column)) = error.position else { return Error::input(error).in_file(name) };
    let text = String::from_utf8_lossy(bytes);
    let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    Error::input(Diagnostic::in_text(&error.message, name, &text, start + column - 1))
}
