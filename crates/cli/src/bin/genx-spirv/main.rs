//! `genx-spirv`: translates between LLVM IR and SPIR-V, with the flags of `llvm-spirv`.
#![forbid(unsafe_code)]

mod arguments;

use arguments::Arguments;
use genx::llvm::{Module, Pointers};
use genx_alloc as _;
use genx_opt::{Error, read_module, tool};
use genx_spirv::{Extensions, ReadOptions, SpecConstants, WriteOptions, format};
use std::borrow::Cow;
use std::path::PathBuf;
use std::process::ExitCode;

const TOOL: &str = "genx-spirv";

fn main() -> ExitCode {
    tool::main(TOOL, || {
        let arguments: Arguments = tool::parse_options();
        let mut extensions = Extensions::default();
        arguments.spirv_ext.iter().try_for_each(|request| extensions.change(request)).map_err(Error::usage)?;
        let (input, name) = (tool::read_file(&arguments.input)?, tool::input_name(&arguments.input));
        let (output, extension) = Job { arguments: &arguments, extensions, name: &name }.run(&input)?;
        tool::write_file(&output_path(&arguments, extension)?, &output).map(|()| ExitCode::SUCCESS)
    })
}

/// Standard assembly and LLVM's text have no `extension`, and go to stdout.
fn output_path(arguments: &Arguments, extension: Option<&str>) -> Result<PathBuf, Error> {
    match (&arguments.output, extension) {
        (Some(path), _) => Ok(path.clone()),
        (None, Some(extension)) if arguments.input != *"-" => Some(arguments.input.with_extension(extension))
            .filter(|path| *path != arguments.input)
            .ok_or_else(|| Error::usage("the output would replace the input; name it with -o")),
        _ => Ok("-".into()),
    }
}

struct Job<'a> {
    arguments: &'a Arguments,
    extensions: Extensions,
    name: &'a str,
}

impl Job<'_> {
    /// The output, and the extension of its file.
    fn run(&self, input: &[u8]) -> Result<(Vec<u8>, Option<&'static str>), Error> {
        let arguments = self.arguments;
        let is_spirv = genx_spirv::is_spirv(input) || format::is_text(input) || format::is_assembly(input);
        let converts = arguments.to_text || arguments.to_binary || arguments.assembly && is_spirv;
        let binary = if arguments.reverse || converts {
            if format::is_text(input) {
                Cow::Owned(self.checked(format::from_text(input))?)
            } else {
                Cow::Borrowed(input)
            }
        } else if is_spirv {
            return Err(Error::input("this is SPIR-V; use -r to translate it to LLVM IR").in_file(self.name));
        } else {
            let module = read_module(input, self.name)?;
            let binary = self.write(&module)?;
            if arguments.check_only {
                return Ok((module.to_bitcode(), Some("regularized.bc")));
            }
            // The process is about to end, and freeing a large module takes a while.
            std::mem::forget(module);
            Cow::Owned(binary)
        };
        Ok(if arguments.reverse {
            let module = std::mem::ManuallyDrop::new(self.read(&binary)?);
            if arguments.assembly { (module.to_text().into_bytes(), None) } else { (module.to_bitcode(), Some("bc")) }
        } else if arguments.assembly {
            (self.checked(format::to_assembly(&binary))?.into_bytes(), None)
        } else if arguments.to_text || arguments.spirv_text && !arguments.to_binary {
            (self.checked(format::to_text(&binary))?.into_bytes(), Some("spt"))
        } else {
            self.checked(format::version(&binary))?;
            (binary.into_owned(), Some("spv"))
        })
    }

    fn checked<T>(&self, result: Result<T, genx_spirv::Error>) -> Result<T, Error> {
        result.map_err(|error| Error::input(error).in_file(self.name))
    }

    fn warn(&self, message: &str) {
        tool::warn(TOOL, format_args!("{}: {message}", self.name));
    }

    fn write(&self, module: &Module) -> Result<Vec<u8>, Error> {
        let arguments = self.arguments;
        module
            .verify()
            .map_err(|complaint| Error::from(genx_pass::RunError::InvalidInput(complaint)).in_file(self.name))?;
        arguments.mtriple.iter().for_each(|triple| module.set_triple(triple));
        let triple = module.triple();
        if !triple.is_empty() && !triple.starts_with("spir") && !triple.starts_with("genx") {
            return Err(Error::input(format_args!(
                "the triple {triple} is not one of SPIR-V's; name one with -mtriple"
            ))
            .in_file(self.name));
        }
        let warn = |message: &str| self.warn(message);
        let options = WriteOptions {
            extensions: self.extensions.clone(),
            max_version: arguments.spirv_max_version,
            unknown_intrinsics: arguments.spirv_allow_unknown_intrinsics.clone(),
            argument_type_names: arguments.argument_type_names,
            ..WriteOptions::portable(&warn)
        };
        self.checked(genx_spirv::write(
            module,
            &if arguments.for_driver { WriteOptions::for_driver(&warn) } else { options },
        ))
    }

    fn read(&self, binary: &[u8]) -> Result<Module, Error> {
        let (arguments, version) = (self.arguments, self.checked(format::version(binary))?);
        if version > arguments.spirv_max_version {
            return Err(Error::input(format_args!("this is SPIR-V {version}, which is above --spirv-max-version"))
                .in_file(self.name));
        }
        let options = ReadOptions {
            environment: arguments.spirv_target_env.into(),
            pointers: if arguments.emit_opaque_pointers { Pointers::Opaque } else { Pointers::Typed },
            spec_constants: SpecConstants::Fix(arguments.spec_const.clone()),
            warn: &|message| self.warn(message),
        };
        self.checked(genx_spirv::read(binary, &options))
    }
}
