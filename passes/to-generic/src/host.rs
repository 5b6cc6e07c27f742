//! What a kernel asks of whoever launches it.

use crate::call::{Call, Lowered, Refusal, Result, int_bits, require};
use genx::llvm::{Opcode, Value};

/// A function `i64 (i32)` that the launcher defines. Its operand is an axis from 0 to 2, or a surface's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    GroupId,
    GroupCount,
    LocalId,
    LocalSize,
    SurfaceAddress,
    /// The bytes in a row.
    SurfaceWidth,
    SurfaceHeight,
    /// The bytes in a pixel.
    SurfacePixel,
    /// Seeds the error of approximate operations. With 0 they round to nearest.
    Noise,
}

impl Query {
    const ALL: [Self; 9] = {
        use Query::*;
        [GroupId, GroupCount, LocalId, LocalSize, SurfaceAddress, SurfaceWidth, SurfaceHeight, SurfacePixel, Noise]
    };

    fn name(self) -> &'static str {
        match self {
            Self::GroupId => "genx.host.group.id",
            Self::GroupCount => "genx.host.group.count",
            Self::LocalId => "genx.host.local.id",
            Self::LocalSize => "genx.host.local.size",
            Self::SurfaceAddress => "genx.host.surface.address",
            Self::SurfaceWidth => "genx.host.surface.width",
            Self::SurfaceHeight => "genx.host.surface.height",
            Self::SurfacePixel => "genx.host.surface.pixel",
            Self::Noise => "genx.host.noise",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|query| query.name() == name)
    }

    pub(crate) fn ask<'m>(self, call: &Call<'_, 'm>, operand: Value<'m>) -> Value<'m> {
        let (module, signature) = (call.module(), call.int(64).function(&[call.int(32)], false));
        let declared = module.function(self.name()).filter(|function| function.signature() == signature);
        call.call(declared.unwrap_or_else(|| module.add_function(self.name(), signature)), &[operand])
    }
}

/// Thread and group ids.
pub(crate) fn lower<'m>(stem: &str, call: &Call<'_, 'm>) -> Result<Lowered<'m>> {
    let ask = |query: Query, axis: u64| query.ask(call, call.int(32).int(axis));
    let each_axis = |query| {
        let with_axis = |all, axis| call.insert_element(all, ask(query, axis), call.int(32).int(axis));
        (0..3).fold(call.int(64).vector(3).poison(), with_axis)
    };
    let thread = |axis| {
        let first = call.binary(Opcode::Mul, ask(Query::GroupId, axis), ask(Query::LocalSize, axis));
        call.binary(Opcode::Add, first, ask(Query::LocalId, axis))
    };
    let id = match stem {
        "thread.x" => thread(0),
        "thread.y" => thread(1),
        "group.id.x" => ask(Query::GroupId, 0),
        "group.id.y" => ask(Query::GroupId, 1),
        "group.id.z" => ask(Query::GroupId, 2),
        "group.count" => each_axis(Query::GroupCount),
        "local.id" | "local.id16" => each_axis(Query::LocalId),
        "local.size" => each_axis(Query::LocalSize),
        _ => return Err(Refusal::Unknown),
    };
    require(id.ty().with_int(int_bits(call.ty())?) == call.ty(), "its result has an unexpected type")?;
    Ok(Lowered::Value(call.resize(id, call.ty(), false)))
}
