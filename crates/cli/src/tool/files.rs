//! Files by path, where `-` is stdin or stdout.

use crate::{Error, read_module_with};
use genx::llvm::Module;
use genx_spirv::ReadOptions;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

const MAX_INPUT_BYTES: u64 = 1 << 30;

/// What messages call the input at `path`.
pub fn input_name(path: &Path) -> String {
    if path == "-" { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let read = || {
        let (source, size): (Box<dyn Read>, _) = if path == "-" {
            (Box::new(io::stdin()), 0)
        } else {
            (Box::new(File::open(path)?), path.metadata()?.len())
        };
        let mut bytes = Vec::new();
        if size <= MAX_INPUT_BYTES {
            bytes.try_reserve_exact(size as usize)?;
            if (source.take(MAX_INPUT_BYTES).read_to_end(&mut bytes)? as u64) < MAX_INPUT_BYTES {
                return Ok(bytes);
            }
        }
        Err(io::Error::other("it reaches the limit of 1 GiB"))
    };
    read().map_err(|error| Error::input(format_args!("cannot read {}: {error}", input_name(path))))
}

/// Reads and verifies a module in any format, to be run: specialization constants take their defaults.
pub fn load_module(path: &Path) -> Result<Module, Error> {
    let name = input_name(path);
    verified(read_module_with(&read_file(path)?, &name, &ReadOptions::for_running())?, &name)
}

/// `module`, if it is valid. It goes by `name` in the error.
pub fn verified(module: Module, name: &str) -> Result<Module, Error> {
    module.verify().map_err(|message| Error::from(genx_pass::RunError::InvalidInput(message)).in_file(name))?;
    Ok(module)
}

/// Writes all of `bytes`, or leaves the file as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let (name, result) = if path == "-" {
        let mut stdout = io::stdout().lock();
        ("<stdout>".into(), stdout.write_all(bytes).and_then(|()| stdout.flush()))
    } else {
        (path.to_string_lossy(), replace(path, bytes))
    };
    result.map_err(|error| Error::input(format_args!("cannot write {name}: {error}")))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opening it first refuses a read-only file, which a rename would replace.
    let permissions = match File::options().append(true).open(path) {
        Ok(mut file) => {
            let metadata = file.metadata()?;
            let is_descriptor =
                ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
            if is_descriptor || !metadata.is_file() {
                return file.write_all(bytes);
            }
            Some(metadata.permissions())
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = path.parent().unwrap_or(path);
    if let Ok(link) = fs::read_link(path) {
        return replace(&folder.join(link), bytes);
    }

    let mut temporary = (tempfile::Builder::new().prefix(".genx-").permissions(Permissions::from_mode(0o666)))
        .tempfile_in(folder)
        // The kind alone, since the whole error names the temporary file.
        .map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other(format!("there is no folder {}", folder.display())),
            kind => kind.into(),
        })?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.persist(path).map(drop).map_err(|error| error.error)
}
