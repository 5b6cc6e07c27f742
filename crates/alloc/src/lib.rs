//! A tool that links this crate has mimalloc as its `malloc`, and so under Rust and LLVM alike.
//!
//! mimalloc could replace `malloc` by itself. Doing it here adds [`with_request_limit`].

use libmimalloc_sys as mi;
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

thread_local! {
    static LIMIT: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// While `body` runs, this thread is refused any one block of more than `bytes`.
///
/// One wrong bit in bitcode can make LLVM ask for tens of gigabytes, and fill them.
pub fn with_request_limit<T>(bytes: usize, body: impl FnOnce() -> T) -> T {
    let outer = LIMIT.replace(bytes);
    let result = body();
    LIMIT.set(outer);
    result
}

/// Defines functions of the C library. Each has the contract of its namesake, and may give null for a block of `size`.
macro_rules! replace {
    ($($name:ident($($parameter:ident: $type:ty),*) [$size:expr] = $body:expr;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $type),*) -> *mut c_void {
            if $size > LIMIT.get() { null_mut() } else { unsafe { $body } }
        }
    )*};
}

replace! {
    malloc(size: usize) [size] = mi::mi_malloc(size);
    calloc(count: usize, size: usize) [count.saturating_mul(size)] = mi::mi_calloc(count, size);
    realloc(block: *mut c_void, size: usize) [size] = mi::mi_realloc(block, size);
    aligned_alloc(alignment: usize, size: usize) [size] = mi::mi_malloc_aligned(size, alignment);
    memalign(alignment: usize, size: usize) [size] = mi::mi_malloc_aligned(size, alignment);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn posix_memalign(block: *mut *mut c_void, alignment: usize, size: usize) -> c_int {
    const ENOMEM: c_int = 12;
    unsafe {
        *block = memalign(alignment, size);
        if (*block).is_null() { ENOMEM } else { 0 }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn free(block: *mut c_void) {
    unsafe { mi::mi_free(block) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn malloc_usable_size(block: *mut c_void) -> usize {
    unsafe { mi::mi_usable_size(block) }
}
