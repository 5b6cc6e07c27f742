//! The declaration of each function.

use super::Reader;
use crate::Id;
use crate::error::{Result, ensure};
use crate::tables::decoration::{FUNCTION_CONTROLS, PARAMETER_DECORATIONS};
use genx::Intrinsic;
use genx::llvm::detail::{Convention, Linkage, MemoryUse, Place};
use genx::llvm::{Function, Type, TypeKind};
use spirv::{FunctionControl, LinkageType};

impl<'m> Reader<'m> {
    pub(super) fn function(&mut self, id: Id) -> Result<Function<'m>> {
        let (index, module) = (self.index, self.module);
        let id = index.forwarders.get(&id).copied().unwrap_or(id);
        if let Some(&function) = self.functions.get(&id) {
            return Ok(function);
        }
        let parts = index.function(id)?;
        let (declared, linkage) = (self.ty(parts.header.operands[3])?, index.linkage(id));
        let parameters = parts
            .parameters
            .iter()
            .map(|parameter| self.value_type(parameter.operands[0]))
            .collect::<Result<Vec<_>>>()?;
        ensure!(declared.kind() == TypeKind::Function, "its type is not that of a function");
        ensure!(
            declared.result() == self.ty(parts.header.operands[0])? && declared.parameters() == parameters,
            "it does not fit its type {declared}"
        );
        if let Some(intrinsic) = self.stood_for(id, declared) {
            self.functions.insert(id, intrinsic);
            return Ok(intrinsic);
        }
        let kernel = index.kernel_places.get(&id).map(|&place| &index.kernels[place]);
        ensure!(!parts.code.is_empty() || linkage.is_some() && kernel.is_none(), "it has no body, and is not imported");

        // Intrinsics have the types that Intel's passes and ours match on: literal structs, and vectors of one lane.
        let name = linkage.as_ref().map_or("", |linkage| &linkage.0);
        let is_intrinsic = name.starts_with("llvm.") && parts.code.is_empty();
        let restores = self.is_native() || is_intrinsic;
        let mut result = self.one_lane_restored(id, declared.result(), restores);
        if is_intrinsic && result.kind() == TypeKind::Struct {
            result = module.struct_type(&result.fields().collect::<Vec<_>>(), result.is_packed());
        }
        let parameters = parts
            .parameters
            .iter()
            .zip(parameters)
            .map(|(parameter, ty)| self.one_lane_restored(parameter.operands[1], ty, restores));
        let function = module.add_function(
            if is_intrinsic { name } else { "" },
            result.function(&parameters.collect::<Vec<_>>(), false),
        );
        self.functions.insert(id, function);

        let value = function.as_value();
        if !is_intrinsic {
            self.link(value, id, kernel.map(|kernel| &*kernel.name))?;
            value.set_convention(if kernel.is_some() { Convention::SpirKernel } else { Convention::SpirFunction });
        }
        if !parts.code.is_empty() && kernel.is_none() && linkage.is_some_and(|linkage| linkage.1 == LinkageType::Import)
        {
            value.set_linkage(Linkage::AvailableExternally);
        }
        if !function.is_known_intrinsic() {
            self.function_attributes(function, FunctionControl::from_bits_truncate(parts.header.operands[2]));
            self.decorate(value, parts.header)?;
            let lists = parts.parameters.iter().zip(0..).map(|(parameter, place)| {
                self.apply_decorations(value, [parameter.operands[0], parameter.operands[1]], Place::Parameter(place))
            });
            let lists = lists.collect::<Result<Vec<_>>>()?;
            if lists.iter().any(|list| !list.is_empty()) {
                let lists: Vec<_> = lists.iter().map(|list| module.metadata_node(list)).collect();
                value.set_attachment(PARAMETER_DECORATIONS, module.metadata_node(&lists));
            }
        }
        Ok(function)
    }

    /// The Khronos translator writes some intrinsics as calls of functions that it defines and names after them.
    fn stood_for(&self, id: Id, signature: Type<'m>) -> Option<Function<'m>> {
        let name = self.index.name(id).filter(|_| !self.index.kernel_places.contains_key(&id))?;
        let (stem, ty) = (name.strip_prefix("spirv.llvm_")?.split('_').next()?, signature.result());
        let operands = match (stem, ty.scalar().int_bits()?) {
            ("fshl" | "fshr", _) => 3,
            ("bswap", 16 | 32 | 64) => 1,
            _ => return None,
        };
        (signature.parameters() == vec![ty; operands]).then(|| self.module.intrinsic(&format!("llvm.{stem}"), &[ty]))
    }

    fn function_attributes(&self, function: Function<'m>, mut control: FunctionControl) {
        function.add_attribute("nounwind", 0);
        // LLVM has no `optnone` without `noinline`, and not both kinds of inlining.
        if control.intersects(FunctionControl::OPT_NONE_EXT | FunctionControl::DONT_INLINE) {
            control = (control | FunctionControl::DONT_INLINE) - FunctionControl::INLINE;
        }
        FUNCTION_CONTROLS.iter().filter(|row| control.contains(row.1)).for_each(|row| function.add_attribute(row.0, 0));
        if Intrinsic::of(function).is_some_and(Intrinsic::is_pure) {
            function.limit_memory_use(MemoryUse::None);
        } else if control.intersects(FunctionControl::PURE | FunctionControl::CONST) {
            // Producers disagree on which of the two lets a function read memory.
            function.limit_memory_use(MemoryUse::Read);
        } else if self.is_native() {
            // It may reach a barrier, and SPIR-V does not say.
            function.add_attribute("convergent", 0);
        }
    }
}
