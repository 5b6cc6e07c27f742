//! LLVM's own passes, by their names in a pipeline.

use crate::sys::prelude::*;
use crate::text::{c_string, copied, taken};
use crate::{Location, Module};
use std::ffi::{c_char, c_void};

unsafe extern "C" {
    fn GenXPassNames() -> *mut c_char;
    fn GenXCheckPipeline(pipeline: *const c_char) -> *mut c_char;
    fn GenXRunPipeline(
        module: LLVMModuleRef,
        pipeline: *const c_char,
        changed: &mut bool,
        remarks: *mut c_void,
        add: AddRemark,
    ) -> *mut c_char;
}

/// A remark on its way from LLVM or to it.
pub struct LlvmRemark {
    pub missed: bool,
    pub function: String,
    pub location: Option<Location>,
    pub message: String,
}

type Text = *const c_char;
type AddRemark = unsafe extern "C" fn(*mut c_void, bool, Text, Text, u32, u32, Text);

unsafe extern "C" fn add_remark(
    list: *mut c_void,
    missed: bool,
    function: Text,
    file: Text,
    line: u32,
    column: u32,
    message: Text,
) {
    unsafe {
        let location = (!file.is_null()).then(|| Location { file: copied(file), line, column });
        let remark = LlvmRemark { missed, function: copied(function), location, message: copied(message) };
        (*list.cast::<Vec<LlvmRemark>>()).push(remark);
    }
}

/// # Safety
/// `message` is null, or a C string that LLVM left for the caller to free.
unsafe fn failure(message: *mut c_char) -> Result<(), String> {
    if message.is_null() { Ok(()) } else { Err(unsafe { taken(message) }) }
}

/// The names of LLVM's passes, sorted and without their options.
pub fn pass_names() -> Vec<String> {
    let listing = unsafe { taken(GenXPassNames()) };
    let (mut names, mut in_passes) = (vec!["default".to_owned()], false);
    for line in listing.lines() {
        match line.strip_prefix("  ") {
            Some(name) if in_passes => names.extend(name.split('<').next().map(str::to_owned)),
            Some(_) => {}
            None => in_passes = line.contains("passes") && !line.starts_with("Machine"),
        }
    }
    names.sort();
    names.dedup();
    names
}

/// Whether LLVM accepts `pipeline`, and why not.
pub fn check_pipeline(pipeline: &str) -> Result<(), String> {
    unsafe { failure(GenXCheckPipeline(c_string(pipeline).as_ptr())) }
}

impl Module {
    /// Runs a pipeline of LLVM's passes, which count as one edit if they change anything.
    pub fn run_llvm_passes(&mut self, pipeline: &str, remarks: Option<&mut Vec<LlvmRemark>>) -> Result<(), String> {
        self.sweep();
        let remarks = remarks.map_or(std::ptr::null_mut(), |list| std::ptr::from_mut(list).cast());
        let mut changed = false;
        unsafe { failure(GenXRunPipeline(self.raw, c_string(pipeline).as_ptr(), &mut changed, remarks, add_remark)) }?;
        if changed {
            self.note_edit();
        }
        Ok(())
    }
}
