//! Memory reached by a surface index: oword blocks of buffers, and media blocks of images.

use crate::call::{Call, Lowered, Refusal, Result, constant, lane_bytes, require};
use crate::host::Query;
use crate::memory::{DWORD, OWORD, load, pointers_to, store};
use genx::llvm::{Opcode::*, Predicate, Type, Value};

pub fn lower<'m>(stem: &str, call: &Call<'_, 'm>) -> Result<Lowered<'m>> {
    match stem {
        "oword.ld" | "oword.ld.unaligned" => {
            let [_modified, surface, offset] = call.operands()?;
            let unit = if stem == "oword.ld" { OWORD } else { 1 };
            load(call, address(call, surface, offset, unit)?, unit.max(DWORD))
        }
        "oword.st" => {
            let [surface, offset, data] = call.operands()?;
            store(call, data, address(call, surface, offset, OWORD)?, OWORD)
        }
        "media.ld" => {
            let block = Block::new(call, call.operands()?, call.ty())?;
            let bytes = call.gather(block.nearest_pixels(call)?, 1, block.in_use, block.bytes.undef());
            Ok(Lowered::Value(call.bitcast(bytes, call.ty())))
        }
        "media.st" => {
            let [place @ .., data] = call.operands::<7>()?;
            let block = Block::new(call, place, data.ty())?;
            let inside = |at, limit| call.icmp(Predicate::Ult, at, block.ask(call, limit));
            let inside = call.binary(And, inside(block.x, Query::SurfaceWidth), inside(block.y, Query::SurfaceHeight));
            let pointers = block.pointers(call, block.x, block.y)?;
            call.scatter(call.bitcast(data, block.bytes), pointers, 1, call.binary(And, block.in_use, inside));
            Ok(Lowered::Nothing)
        }
        _ => Err(Refusal::Unknown),
    }
}

fn require_words<'m>(call: &Call<'_, 'm>, operands: &[Value<'m>]) -> Result<()> {
    require(operands.iter().all(|operand| operand.ty() == call.int(32)), "its surface and its offsets must be i32")
}

fn address<'m>(call: &Call<'_, 'm>, surface: Value<'m>, offset: Value<'m>, unit: u32) -> Result<Value<'m>> {
    require_words(call, &[surface, offset])?;
    let bytes = call.with_constant(Mul, call.resize(offset, call.int(64), false), unit.into());
    Ok(call.binary(Add, Query::SurfaceAddress.ask(call, surface), bytes))
}

/// A rectangle of an image, with one lane for each byte of the data.
struct Block<'m> {
    surface: Value<'m>,
    x: Value<'m>,
    y: Value<'m>,
    /// False for the bytes that pad each row of the data to a power of two.
    in_use: Value<'m>,
    bytes: Type<'m>,
}

impl<'m> Block<'m> {
    fn new(call: &Call<'_, 'm>, place: [Value<'m>; 6], data: Type<'m>) -> Result<Self> {
        let [modifiers, surface, plane, width, x, y] = place;
        require_words(call, &[surface, x, y])?;
        require(constant(modifiers)? == 0 && constant(plane)? == 0, "fields and planes have no model")?;
        require(data.scalar().address_space().is_none(), "its data is pointers")?;
        let (width, count) = (constant(width)?, lane_bytes(call.module(), data)? * data.lanes());
        require((1..=64).contains(&width), "its width is not from 1 to 64 bytes")?;
        let pitch = (width as u64).next_power_of_two().max(DWORD.into()) as i64;
        let each_byte = |bits, of: &dyn Fn(i64) -> i64| call.numbers(bits, (0..count.into()).map(of));
        let from = |corner, steps| call.binary(Add, call.splat(call.resize(corner, call.int(64), true), count), steps);
        Ok(Self {
            surface,
            x: from(x, each_byte(64, &|k| k % pitch)),
            y: from(y, each_byte(64, &|k| k / pitch)),
            in_use: each_byte(1, &|k| (k % pitch < width).into()),
            bytes: call.int(8).vector(count),
        })
    }

    fn ask(&self, call: &Call<'_, 'm>, query: Query) -> Value<'m> {
        call.splat(query.ask(call, self.surface), self.bytes.lanes())
    }

    fn pointers(&self, call: &Call<'_, 'm>, x: Value<'m>, y: Value<'m>) -> Result<Value<'m>> {
        let offsets = call.binary(Add, call.binary(Mul, y, self.ask(call, Query::SurfaceWidth)), x);
        pointers_to(call, call.int(8), call.binary(Add, self.ask(call, Query::SurfaceAddress), offsets))
    }

    /// A read beyond an edge repeats the pixel at that edge.
    fn nearest_pixels(&self, call: &Call<'_, 'm>) -> Result<Value<'m>> {
        let clamp =
            |at: Value<'m>, last| call.llvm("llvm.smax", &[call.llvm("llvm.smin", &[at, last]), at.ty().zero()]);
        let pixel = self.ask(call, Query::SurfacePixel);
        let remainder = call.binary(SRem, self.x, pixel);
        let channel = call.binary(SRem, call.binary(Add, remainder, pixel), pixel);
        let last_pixel = call.binary(Sub, self.ask(call, Query::SurfaceWidth), pixel);
        let x = call.binary(Add, clamp(call.binary(Sub, self.x, channel), last_pixel), channel);
        self.pointers(call, x, clamp(self.y, call.with_constant(Sub, self.ask(call, Query::SurfaceHeight), 1)))
    }
}
