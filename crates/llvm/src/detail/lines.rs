//! Debug information that holds source lines and nothing else.

use super::{Metadata, Text};
use crate::sys::{LLVMModuleFlagBehavior, core::*, debuginfo::*, prelude::*};
use crate::{Builder, Function, Module, Value};
use rustc_hash::FxHashMap;
use std::ptr::{null, null_mut};

unsafe extern "C" {
    fn GenXHasFullDebugInfo(module: LLVMModuleRef) -> bool;
}

/// A file that debug locations refer to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SourceFile<'m>(Metadata<'m>);

impl SourceFile<'_> {
    pub fn path(self) -> String {
        let (mut directory_length, mut name_length) = (0, 0);
        let (directory, name) = unsafe {
            let directory = LLVMDIFileGetDirectory(self.0.raw(), &mut directory_length);
            let name = LLVMDIFileGetFilename(self.0.raw(), &mut name_length);
            (Text(directory, directory_length as usize).copied(), Text(name, name_length as usize).copied())
        };
        std::path::Path::new(&directory).join(name).to_string_lossy().into_owned()
    }
}

impl<'m> Value<'m> {
    /// The file, line and column of an instruction.
    pub fn source_line(self) -> Option<(SourceFile<'m>, u32, u32)> {
        let location =
            Metadata::nullable(self.is_instruction().then(|| unsafe { LLVMInstructionGetDebugLoc(self.raw()) })?)?
                .raw();
        let file = Metadata::nullable(unsafe { LLVMDIScopeGetFile(LLVMDILocationGetScope(location)) })?;
        let (line, column) = unsafe { (LLVMDILocationGetLine(location), LLVMDILocationGetColumn(location)) };
        (line != 0).then_some((SourceFile(file), line, column))
    }
}

impl Module {
    /// Whether the debug information goes beyond lines, to variables and types.
    pub fn has_full_debug_info(&self) -> bool {
        unsafe { GenXHasFullDebugInfo(self.raw) }
    }
}

/// Gives a module without debug information a compile unit, and its instructions lines. It is complete once dropped.
pub struct LineTable<'m> {
    raw: LLVMDIBuilderRef,
    module: &'m Module,
    scopes: FxHashMap<(Function<'m>, SourceFile<'m>), LLVMMetadataRef>,
}

impl<'m> LineTable<'m> {
    pub fn new(module: &'m Module, main_path: &str) -> Self {
        let table = Self { raw: unsafe { LLVMCreateDIBuilder(module.raw) }, module, scopes: FxHashMap::default() };
        let (language, kind) = (
            LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageOpenCL,
            LLVMDWARFEmissionKind::LLVMDWARFEmissionKindLineTablesOnly,
        );
        let (file, key) = (table.file(main_path).0.raw(), Text::new("Debug Info Version"));
        unsafe {
            LLVMDIBuilderCreateCompileUnit(
                table.raw,
                language,
                file,
                null(),
                0,
                0,
                null(),
                0,
                0,
                null(),
                0,
                kind,
                0,
                0,
                0,
                null(),
                0,
                null(),
                0,
            );
            let version = module.metadata_i32(LLVMDebugMetadataVersion()).raw();
            LLVMAddModuleFlag(module.raw, LLVMModuleFlagBehavior::LLVMModuleFlagBehaviorWarning, key.0, key.1, version);
        }
        table
    }

    pub fn file(&self, path: &str) -> SourceFile<'m> {
        SourceFile(Metadata::new(unsafe {
            LLVMDIBuilderCreateFile(self.raw, path.as_ptr().cast(), path.len(), null(), 0)
        }))
    }

    /// Gives this location to what `builder` adds to `function` from now on.
    pub fn locate(
        &mut self,
        builder: &Builder<'m>,
        function: Function<'m>,
        file: SourceFile<'m>,
        line: u32,
        column: u32,
    ) {
        let (table, file_node) = (self.raw, file.0.raw());
        let scope = *self.scopes.entry((function, file)).or_insert_with(|| unsafe {
            let whole = LLVMGetSubprogram(function.raw());
            if !whole.is_null() {
                return LLVMDIBuilderCreateLexicalBlockFile(table, whole, file_node, 0);
            }
            let (name, ty) = (function.name(), LLVMDIBuilderCreateSubroutineType(table, file_node, null_mut(), 0, 0));
            let name = Text::new(&name);
            let whole = LLVMDIBuilderCreateFunction(
                table,
                file_node,
                name.0,
                name.1,
                null(),
                0,
                file_node,
                line,
                ty,
                0,
                1,
                line,
                0,
                0,
            );
            LLVMSetSubprogram(function.raw(), whole);
            whole
        });
        unsafe {
            let location = LLVMDIBuilderCreateDebugLocation(self.module.context(), line, column, scope, null_mut());
            LLVMSetCurrentDebugLocation2(builder.raw, location);
        }
    }
}

impl Drop for LineTable<'_> {
    fn drop(&mut self) {
        unsafe {
            LLVMDIBuilderFinalize(self.raw);
            LLVMDisposeDIBuilder(self.raw);
        }
    }
}
