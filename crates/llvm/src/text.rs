//! Strings across the C boundary.

use crate::sys::core::LLVMDisposeMessage;
use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char};

/// `text` up to its first NUL.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// # Safety
/// `text` is null, or `length` bytes that stay unchanged for `'a`.
pub(crate) unsafe fn borrowed<'a>(text: *const c_char, length: usize) -> Cow<'a, str> {
    if text.is_null() {
        return Cow::Borrowed("");
    }
    let bytes = unsafe { std::slice::from_raw_parts(text.cast(), length) };
    // The strict check is the faster one.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// # Safety
/// `text` is a C string.
pub(crate) unsafe fn copied(text: *const c_char) -> String {
    unsafe { borrowed(text, CStr::from_ptr(text).count_bytes()) }.into_owned()
}

/// # Safety
/// `message` is a C string that LLVM left for the caller to free.
pub(crate) unsafe fn taken(message: *mut c_char) -> String {
    unsafe {
        let text = copied(message);
        LLVMDisposeMessage(message);
        text
    }
}
