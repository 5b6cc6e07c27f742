//! Surviving LLVM's crashes. Its bitcode reader trusts its input, and its parser recurses without a limit.

use std::ffi::{CStr, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};

unsafe extern "C" {
    fn GenXGuarded(body: extern "C" fn(*mut c_void), data: *mut c_void, message: *mut u8, capacity: usize) -> c_int;
}

#[derive(Debug, thiserror::Error)]
pub enum Crash {
    /// A signal, one of LLVM's fatal errors, or a panic.
    #[error("{0}")]
    Failed(String),
    #[error("its types, constants or metadata nest too deeply for the stack")]
    OutOfStack,
    #[error("out of memory")]
    OutOfMemory,
}

/// Runs `body`, and gives the message of its panic as the error.
pub(super) fn caught<T>(body: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(body)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        message.unwrap_or("a panic").to_owned()
    })
}

/// Runs `body`, and returns even if it crashes. What `body` owned is then leaked, and a module that it was working on
/// must not be touched again, so let it own its modules.
///
/// The first call installs handlers for the signals of a crash. Outside `body` they pass each on to the earlier one.
pub fn guarded<T>(body: impl FnOnce() -> T) -> Result<T, Crash> {
    extern "C" fn call(data: *mut c_void) {
        unsafe { (*data.cast::<&mut dyn FnMut()>())() }
    }
    let (mut body, mut result) = (Some(body), None);
    let mut run: &mut dyn FnMut() = &mut || result = body.take().map(caught);
    let mut message = [0; 512];
    let ending = unsafe { GenXGuarded(call, (&raw mut run).cast(), message.as_mut_ptr(), message.len()) };
    match (ending, result) {
        (_, Some(result)) => result.map_err(Crash::Failed),
        (2, None) => Err(Crash::OutOfStack),
        (3, None) => Err(Crash::OutOfMemory),
        (_, None) => {
            let message = CStr::from_bytes_until_nul(&message).unwrap_or_default();
            Err(Crash::Failed(message.to_string_lossy().trim_end().to_owned()))
        }
    }
}
