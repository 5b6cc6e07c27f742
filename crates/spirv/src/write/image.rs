//! OpenCL C's image functions.

use super::builtin::missing;
use super::opencl::literal;
use super::{Object, Writer};
use crate::Id;
use crate::error::{Result, ensure, invalid};
use crate::tables::handle::Handle;
use crate::tables::opencl::{IMAGE_EXTENTS, IMAGE_FORMAT_QUERIES};
use genx::llvm::Value;
use spirv::{Capability, Dim, ImageOperands, Op};

pub enum Kind {
    /// With how integer channels are extended.
    Read(ImageOperands),
    Write(ImageOperands),
    Extent(u32),
    Extents,
    ArraySize,
    Format(Op, u64),
}

impl Kind {
    pub fn of(name: &str) -> Option<Self> {
        let extension = |prefix| match name.strip_prefix::<&str>(prefix)? {
            "f" | "h" => Some(ImageOperands::NONE),
            "i" => Some(ImageOperands::SIGN_EXTEND),
            "ui" => Some(ImageOperands::ZERO_EXTEND),
            _ => None,
        };
        match name {
            "get_image_dim" => Some(Self::Extents),
            "get_image_array_size" => Some(Self::ArraySize),
            _ => (extension("read_image").map(Self::Read))
                .or_else(|| extension("write_image").map(Self::Write))
                .or_else(|| {
                    IMAGE_EXTENTS.iter().position(|&extent| extent == name).map(|axis| Self::Extent(axis as u32))
                })
                .or_else(|| {
                    IMAGE_FORMAT_QUERIES.iter().find(|row| row.0 == name).map(|row| Self::Format(row.1, row.2))
                }),
        }
    }
}

impl<'m> Writer<'m> {
    pub(super) fn image_builtin(
        &mut self,
        kind: &Kind,
        ty: Id,
        values: &[Value<'m>],
        mut arguments: Vec<Object>,
    ) -> Result<Option<Object>> {
        let image = *arguments.first().ok_or_else(missing)?;
        let (Op::TypeImage, [_, _, numbers @ ..]) = self.out.definition(image.ty) else {
            return Err(invalid!("its first argument is not an image"));
        };
        let numbers = numbers.to_vec();
        let (dimensions, is_array) = Handle::extent(&numbers);
        let size = |writer: &mut Self| {
            let (ty, level) = (writer.vector(writer.scalar_of(ty), dimensions + u32::from(is_array)), writer.word(0));
            let has_levels = numbers[0] != Dim::DimBuffer as u32 && numbers[3] == 0;
            if has_levels {
                writer.op(Op::ImageQuerySizeLod, ty, &[image.id, level.id])
            } else {
                writer.op(Op::ImageQuerySize, ty, &[image.id])
            }
        };
        Ok(Some(match *kind {
            Kind::Extent(_) | Kind::ArraySize => {
                let lane = if let Kind::Extent(axis) = *kind { axis } else { dimensions };
                ensure!(lane < dimensions + u32::from(is_array), "the image has no such extent");
                let size = size(self);
                self.lane(size, lane)
            }
            Kind::Extents => {
                let size = size(self);
                let zeros = self.simple_constant(Op::ConstantNull, size.ty);
                let mask: Vec<_> = (0..self.lanes(ty))
                    .map(|lane| if lane < dimensions { lane } else { self.lanes(size.ty) })
                    .collect();
                if size.ty == ty { size } else { self.shuffle(size, zeros, &mask) }
            }
            Kind::Format(op, first_value) => {
                let format = self.op(op, ty, &[image.id]);
                self.apply_with(Op::IAdd, format, first_value)
            }
            Kind::Write(extension) => {
                let (texel, level) =
                    (arguments.pop().ok_or_else(missing)?, arguments.split_off(2.min(arguments.len())));
                let operands =
                    [arguments, vec![texel], self.image_operands(extension, ImageOperands::LOD, level)].concat();
                return self.builtin_instruction(Op::ImageWrite, ty, operands);
            }
            Kind::Read(extension) => {
                let has_sampler = arguments.len() > 2
                    && (self.kind(arguments[1].ty) == Op::TypeSampler
                        || numbers[3] == 0 && values[1].ty().int_bits() == Some(32) && dimensions > 1);
                if !has_sampler {
                    let rest = arguments.split_off(2.min(arguments.len()));
                    let operands = self.image_operands(
                        extension,
                        if numbers[3] == 0 { ImageOperands::LOD } else { ImageOperands::SAMPLE },
                        rest,
                    );
                    return self.builtin_instruction(Op::ImageRead, ty, [arguments, operands].concat());
                }
                let sampler =
                    if self.kind(arguments[1].ty) == Op::TypeSampler { arguments[1] } else { self.sampler(values[1])? };
                self.sample(extension, ty, [image, sampler], &arguments[2..])?
            }
        }))
    }

    /// The mask and what follows it, if either says anything.
    fn image_operands(&mut self, extension: ImageOperands, meaning: ImageOperands, rest: Vec<Object>) -> Vec<Object> {
        let mut mask = if self.allows_version(4) { extension } else { ImageOperands::NONE };
        if !rest.is_empty() {
            mask |= meaning;
            if meaning != ImageOperands::SAMPLE && !self.is_zero(rest[0]) {
                self.out.require(Capability::ImageMipmap);
            }
        }
        if mask.is_empty() { rest } else { [vec![literal(mask.bits())], rest].concat() }
    }

    fn is_zero(&self, object: Object) -> bool {
        matches!(self.out.definition(object.id), (Op::Constant, [_, _, 0]))
    }

    /// `arguments` are the coordinate, and then a level or two gradients or nothing.
    fn sample(&mut self, extension: ImageOperands, ty: Id, parts: [Object; 2], arguments: &[Object]) -> Result<Object> {
        let sampled = self.builtin_instruction(Op::SampledImage, ty, parts.to_vec())?.ok_or_else(missing)?;
        let level = self.constant(self.module.float_type(32).zero())?;
        let operands = match arguments[1..] {
            [] => self.image_operands(extension, ImageOperands::LOD, vec![level]),
            [level] => self.image_operands(extension, ImageOperands::LOD, vec![level]),
            _ => self.image_operands(extension, ImageOperands::GRAD, arguments[1..].to_vec()),
        };
        // Sampling always gives four channels, of which a depth image has the first.
        let channels = self.vector(self.scalar_of(ty), 4);
        let texel = self
            .builtin_instruction(
                Op::ImageSampleExplicitLod,
                channels,
                [vec![sampled, arguments[0]], operands].concat(),
            )?
            .ok_or_else(missing)?;
        Ok(if channels == ty { texel } else { self.lane(texel, 0) })
    }
}
