//! Passes that run inside `opt`, on its modules and with its options.

use super::LlvmRemark;
use super::guard::caught;
use crate::Module;
use crate::sys::prelude::*;
use crate::text::{c_string, copied, taken};
use std::ffi::{CStr, c_char, c_void};
use std::sync::OnceLock;

unsafe extern "C" {
    fn GenXInstallPlugin(callbacks: Callbacks);
    fn GenXRegisterPasses(builder: *mut c_void);
    fn GenXAddPass(list: *mut c_void, pass: &RawPass);
    fn GenXAddFlag(name: *const c_char, help: *const c_char);
    fn GenXHostString(name: *const c_char) -> *mut c_char;
    fn GenXHostFeatures() -> *mut c_char;
    fn GenXEmitError(module: LLVMModuleRef, message: *const c_char);
    fn GenXWantsRemarks(module: LLVMModuleRef, pass: *const c_char) -> bool;
    fn GenXEmitRemark(
        function: LLVMValueRef,
        pass: *const c_char,
        missed: bool,
        line: u32,
        column: u32,
        message: *const c_char,
    );
}

/// Runs a pass, and adds its remarks to the list if there is one.
pub type Run = dyn Fn(&mut Module, Option<&mut Vec<LlvmRemark>>) -> Result<(), String>;

/// A pass for the host's pass manager.
pub struct HostedPass {
    pub name: String,
    /// How it is written in a pipeline.
    pub text: String,
    pub required: bool,
    pub preserves_cfg: bool,
    pub run: Box<Run>,
}

/// Where a pass stands in the host's pipeline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Module,
    Function,
}

/// Gives the passes that an element of a pipeline stands for, or `None` if it is not the plugin's.
pub type Parse = fn(&str, Level) -> Option<Vec<HostedPass>>;

static PARSE: OnceLock<Parse> = OnceLock::new();

/// LLVM's `PassPluginLibraryInfo`.
#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: unsafe extern "C" fn(*mut c_void),
    #[cfg(feature = "llvm22")]
    before_code_generation: *const c_void,
}

#[repr(C)]
struct Callbacks {
    parse: extern "C" fn(*const c_char, bool, *mut c_void) -> bool,
    run: extern "C" fn(&State, LLVMModuleRef, LLVMValueRef) -> bool,
}

#[repr(C)]
struct RawPass {
    name: *const c_char,
    text: *const c_char,
    required: bool,
    preserves_cfg: bool,
    state: *const c_void,
}

struct State {
    name: *const c_char,
    run: Box<Run>,
}

/// LLVM keeps names by reference, and never unloads a plugin.
fn leaked(text: &str) -> *const c_char {
    c_string(text).into_raw()
}

impl PluginInfo {
    /// Each of `flags`, a name with its help, becomes an option of the host that adds that name to `-passes`.
    pub fn new<'a>(name: &str, version: &str, flags: impl Iterator<Item = (&'a str, &'a str)>, parse: Parse) -> Self {
        if PARSE.set(parse).is_ok() {
            unsafe { GenXInstallPlugin(Callbacks { parse: parse_element, run: run_pass }) };
            flags.for_each(|(name, help)| unsafe { GenXAddFlag(leaked(name), leaked(help)) });
        }
        Self {
            api_version: if cfg!(feature = "llvm22") { 2 } else { 1 },
            name: leaked(name),
            version: leaked(version),
            register: GenXRegisterPasses,
            #[cfg(feature = "llvm22")]
            before_code_generation: std::ptr::null(),
        }
    }
}

/// What the host's command line said. Each is empty if not given.
pub struct HostOptions {
    pub passes: String,
    pub cpu: String,
    pub features: String,
}

impl HostOptions {
    pub fn get() -> Self {
        let string = |name: &CStr| unsafe { taken(GenXHostString(name.as_ptr())) };
        Self { passes: string(c"passes"), cpu: string(c"mcpu"), features: unsafe { taken(GenXHostFeatures()) } }
    }
}

extern "C" fn parse_element(text: *const c_char, in_module: bool, list: *mut c_void) -> bool {
    let level = if in_module { Level::Module } else { Level::Function };
    let Ok(Some(passes)) = caught(|| PARSE.get()?(&unsafe { copied(text) }, level)) else { return false };
    for HostedPass { name, text, required, preserves_cfg, run } in passes {
        let (name, text) = (leaked(&name), leaked(&text));
        let state = Box::into_raw(Box::new(State { name, run })).cast();
        unsafe { GenXAddPass(list, &RawPass { name, text, required, preserves_cfg, state }) };
    }
    true
}

extern "C" fn run_pass(state: &State, raw: LLVMModuleRef, function: LLVMValueRef) -> bool {
    let result = caught(|| {
        let mut module = Module::wrap(raw, None);
        module.focus = function;
        let mut remarks = unsafe { GenXWantsRemarks(raw, state.name) }.then(Vec::new);
        (state.run)(&mut module, remarks.as_mut())?;
        for remark in remarks.into_iter().flatten() {
            let Some(function) = module.function(&remark.function).filter(|it| !it.is_declaration()) else { continue };
            let (line, column) = remark.location.map_or((0, 0), |place| (place.line, place.column));
            let message = c_string(&remark.message);
            unsafe { GenXEmitRemark(function.raw(), state.name, remark.missed, line, column, message.as_ptr()) };
        }
        Ok(module.edits() > 0)
    });
    let message = match result {
        Ok(Ok(changed)) => return changed,
        Ok(Err(message)) => message,
        Err(panic) => format!("internal failure in {}: {panic}", unsafe { copied(state.name) }),
    };
    unsafe { GenXEmitError(raw, c_string(&message).as_ptr()) };
    true
}
