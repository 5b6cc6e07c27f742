//! Image instructions as OpenCL C's builtins.

use super::Reader;
use super::builtin::Argument;
use super::types::is_integer;
use crate::mangle::CType;
use crate::tables::handle::Handle;
use crate::tables::opencl::{IMAGE_EXTENTS, IMAGE_FORMAT_QUERIES};
use genx::llvm::detail::MemoryUse;
use genx::llvm::{Opcode, Type, Value};
use spirv::{ImageOperands, Op};

/// The suffix for texels of this type, and the arguments that the image operands come to.
fn texel_access<'a, 'm>(texel: Type<'_>, operands: &'a [Argument<'m>]) -> Option<(&'static str, &'a [Argument<'m>])> {
    let (mask, rest) =
        operands.split_first().map_or(Some((0, operands)), |(mask, rest)| Some((mask.number()?, rest)))?;
    let mask = ImageOperands::from_bits(mask)?;
    let others = mask - ImageOperands::SIGN_EXTEND - ImageOperands::ZERO_EXTEND;
    [ImageOperands::NONE, ImageOperands::LOD, ImageOperands::GRAD, ImageOperands::SAMPLE]
        .contains(&others)
        .then_some(())?;
    let suffix = match (texel.scalar().float_bits(), texel.scalar().int_bits()) {
        (Some(32), _) => "f",
        (Some(16), _) => "h",
        (_, Some(32)) if mask.contains(ImageOperands::ZERO_EXTEND) => "ui",
        (_, Some(32)) => "i",
        _ => return None,
    };
    let is_first_level = others == ImageOperands::LOD && rest.first()?.value.is_zero();
    Some((suffix, if is_first_level { &[] } else { rest }))
}

impl<'m> Reader<'m> {
    pub(super) fn image_builtin(&mut self, op: Op, result: Type<'m>, arguments: &[Argument<'m>]) -> Option<Value<'m>> {
        if op == Op::ImageSampleExplicitLod {
            let parts = self.sampled_images.get(&arguments[0].value)?.clone();
            let (suffix, rest) = texel_access(result, &arguments[2..])
                .filter(|_| !matches!(&parts[0].declared, CType::Named(name) if name.contains("depth")))?;
            return Some(self.call_builtin(
                &format!("read_image{suffix}"),
                result,
                &[&parts, &arguments[1..2], rest].concat(),
                MemoryUse::Read,
            ));
        }
        let CType::Named(name) = &arguments.first()?.declared else { return None };
        let (dimensions, is_array) =
            Handle::extent(&Handle::named(name).filter(|handle| handle.op == Op::TypeImage)?.numbers);
        let query = |reader: &mut Self, name: &str, bits| {
            reader.call_builtin(name, reader.module.int_type(bits), &arguments[..1], MemoryUse::None)
        };
        match op {
            Op::ImageRead => {
                let (suffix, rest) = texel_access(result, &arguments[2..])?;
                Some(self.call_builtin(
                    &format!("read_image{suffix}"),
                    result,
                    &[&arguments[..2], rest].concat(),
                    MemoryUse::Read,
                ))
            }
            Op::ImageWrite => {
                let (suffix, rest) = texel_access(arguments[2].value.ty(), &arguments[3..])?;
                let texel = self.plain_argument(arguments[2].value, suffix == "ui");
                Some(self.call_builtin(
                    &format!("write_image{suffix}"),
                    result,
                    &[&arguments[..2], rest, &[texel]].concat(),
                    MemoryUse::Any,
                ))
            }
            Op::ImageQuerySize | Op::ImageQuerySizeLod => {
                let is_whole = is_integer(result) && result.lanes() == dimensions + u32::from(is_array);
                (is_whole && arguments.get(1).is_none_or(|level| level.value.is_zero())).then_some(())?;
                Some((0..result.lanes()).fold(result.undef(), |sizes, lane| {
                    let size = if lane < dimensions {
                        query(self, IMAGE_EXTENTS[lane as usize], 32)
                    } else {
                        query(self, "get_image_array_size", self.index.address_bits)
                    };
                    let size = self.builder.resize(size, result.scalar(), false);
                    if result.is_vector() { self.builder.insert_element(sizes, size, self.i32(lane)) } else { size }
                }))
            }
            _ => {
                let &(name, _, first_value) =
                    IMAGE_FORMAT_QUERIES.iter().find(|row| row.1 == op && result.int_bits() == Some(32))?;
                let value = query(self, name, 32);
                Some(self.builder.binary(Opcode::Sub, value, result.int(first_value)))
            }
        }
    }

    /// Removes the pairs of an image and a sampler that went straight to `read_image`.
    pub(super) fn remove_sampled_images(&mut self) {
        let calls: Vec<_> = self.sampled_images.drain().map(|pair| pair.0).collect();
        let declarations: rustc_hash::FxHashSet<_> = calls.iter().filter_map(|call| call.callee()).collect();
        calls.into_iter().filter(|call| !call.is_used()).for_each(|call| self.module.erase(call));
        declarations.into_iter().for_each(|declaration| self.module.remove_if_unused(declaration.as_value()));
    }
}
