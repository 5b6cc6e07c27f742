//! Global variables, and functions as values.

use super::types::storage_class;
use super::{Object, Writer};
use crate::Id;
use crate::error::{Result, unsupported};
use crate::format::binary::string_words;
use crate::tables::decoration::ON_GLOBALS;
use crate::tables::{builtin, capability};
use genx::llvm::Value;
use genx::llvm::detail::{Linkage, Place};
use spirv::{BuiltIn, Decoration, LinkageType, Op, StorageClass};

/// Whether the global only tells LLVM's linker something.
pub fn is_bookkeeping(global: Value<'_>) -> bool {
    matches!(&*global.name(), "llvm.used" | "llvm.compiler.used" | "llvm.global.annotations")
}

impl<'m> Writer<'m> {
    pub(super) fn global(&mut self, global: Value<'m>) -> Result<Object> {
        if let Some(aliasee) = global.aliasee() {
            return self.constant(aliasee);
        }
        let class = storage_class(global.ty().address_space().unwrap_or_default())?;
        if let Some(function) = global.as_function() {
            let signature = self.signature(function)?;
            let ty = self.pointer(class, signature.ty);
            return Ok(Object { id: self.out.shared(Op::ConstantFunctionPointerINTEL, Some(ty), &[signature.id]), ty });
        }
        let name = global.name();
        let held = global
            .held_type()
            .filter(|_| global.is_global_variable())
            .ok_or_else(|| unsupported!("the global @{name}"))?;
        let pointee = self.ty(held)?;
        if let Some(variable) = builtin::variable_named(&name) {
            self.builtin_globals.insert(global);
            return Ok(self.builtin_variable(variable, pointee));
        }

        // Private variables are used through Function pointers, since both are address space 0.
        let object = Object { ty: self.pointer(class, pointee), id: self.out.new_id() };
        let is_private = class == StorageClass::Function && self.is_vector_compute;
        self.constants.insert(global, object);
        let initializer = global.initializer().filter(|initializer| !initializer.is_undef());
        let initializer = initializer.map(|initializer| self.operand_as(initializer, pointee)).transpose()?;
        self.variable(object, if is_private { StorageClass::Private } else { class }, initializer);
        self.out.name(object.id, &name);
        self.linkage(object.id, global, global.initializer().is_none());
        if global.is_read_only_global() {
            self.out.decorate(object.id, Decoration::Constant, &[]);
        }
        self.alignment(object.id, global);
        if is_private || !self.marks_vector_compute {
            self.out.decorate(object.id, Decoration::VectorComputeVariableINTEL, &[]);
        }
        self.text_attributes(object.id, global, Place::Whole, ON_GLOBALS)?;
        self.one_lane(object.id, global, Place::Whole, held);
        self.listed_decorations(object.id, global)?;
        Ok(object)
    }

    pub(super) fn variable(&mut self, object: Object, class: StorageClass, initializer: Option<Object>) {
        let operands =
            [object.ty, object.id, class as u32].into_iter().chain(initializer.map(|initializer| initializer.id));
        self.out.define(object.id, Op::Variable, operands);
        self.variables.push(object);
    }

    pub(super) fn builtin_variable(&mut self, variable: BuiltIn, pointee: Id) -> Object {
        let (ty, name) =
            (self.pointer(StorageClass::Input, pointee), format!("{}{variable:?}", builtin::VARIABLE_PREFIX));
        let key = format!("{name}.{pointee}");
        if let Some(&id) = self.imports.get(&key) {
            return Object { id, ty };
        }
        let object = Object { id: self.out.new_id(), ty };
        self.imports.insert(key, object.id);
        self.variable(object, StorageClass::Input, None);
        self.out.name(object.id, &name);
        self.out.decorate(object.id, Decoration::BuiltIn, &[variable as u32]);
        self.out.decorate(object.id, Decoration::Constant, &[]);
        self.link(object.id, &name, LinkageType::Import);
        object
    }

    pub(super) fn linkage(&mut self, id: Id, global: Value<'m>, is_declaration: bool) {
        let kind = match global.linkage() {
            _ if is_declaration => LinkageType::Import,
            Linkage::Internal | Linkage::AvailableExternally => return,
            Linkage::LinkOnce if self.allows(capability::LINK_ONCE) => LinkageType::LinkOnceODR,
            _ => LinkageType::Export,
        };
        self.link(id, &global.name(), kind);
    }

    pub(super) fn link(&mut self, id: Id, name: &str, kind: LinkageType) {
        self.out.decorate(
            id,
            Decoration::LinkageAttributes,
            &string_words(name).chain([kind as u32]).collect::<Vec<_>>(),
        );
    }
}
