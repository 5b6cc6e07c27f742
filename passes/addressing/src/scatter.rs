//! Writes the gathers and scatters that the driver would make of a load or a store, so that we emulate their addresses.
//!
//! The driver would also give 64-bit lanes the type of their halves, and then need twice the addresses.

use crate::Editor;
use crate::access::{Access, read_part, write_part};
use crate::linear::{Extend, Linear, is_constant_step};
use genx::llvm::{Opcode, Type, Value};
use genx::{Intrinsic, Region};
use rustc_hash::FxHashMap;

/// The most addresses that one message takes.
const MESSAGE_LANES: u32 = 16;

/// `accesses` are in the order of the function.
pub fn by_lanes<'m>(editor: &Editor<'_, 'm>, accesses: &[Access<'m>]) {
    let (module, builder, wide) = (editor.module, editor.builder, editor.module.int_type(64));
    // A constant step goes into the offsets of the lanes, so the accesses of a block can share a base.
    let mut bases = FxHashMap::default();
    for &access in accesses {
        let Some(bytes) = access.scattered_lane_bytes(module) else { continue };
        let (ty, block) = (access.data().ty(), access.instruction.block());
        let Linear { terms, constant } =
            Linear::of(module, access.address(), Extend::None, |link| !is_constant_step(link));
        let firsts = (0..ty.lanes()).step_by(MESSAGE_LANES as usize);
        let parts = firsts.map(|first| Region::row(MESSAGE_LANES.min(ty.lanes() - first), 1, first as i32));
        editor.bypass(access.address());
        access.replace_by_parts(editor, ty.scalar().vector(ty.lanes()), parts, |part, stored| {
            let lanes = part.lanes.next_power_of_two();
            let base = *bases.entry((block, terms.clone(), lanes)).or_insert_with(|| {
                builder.splat(Linear { terms: terms.clone(), constant: 0 }.emit(builder, wide), lanes)
            });
            let offset = |lane: u32| constant.wrapping_add(((part.offset as u32 + lane) * bytes).into());
            let addresses = builder.binary(Opcode::Add, base, wide.ints((0..lanes).map(offset)));
            message(editor, addresses, ty.scalar().vector(part.lanes), stored)
        });
        editor.context.count("accesses scattered", 1);
    }
}

/// Scatters `stored`, or else gathers a `ty`, at as many of `addresses` as that has lanes.
fn message<'m>(editor: &Editor<'_, 'm>, addresses: Value<'m>, ty: Type<'m>, stored: Option<Value<'m>>) -> Value<'m> {
    let (module, builder, lanes) = (editor.module, editor.builder, addresses.ty().lanes());
    let mask = module.int_type(1).ints((0..lanes).map(|lane| (lane < ty.lanes()).into()));
    let (empty, used) = (ty.scalar().vector(lanes).undef(), Region::row(ty.lanes(), 1, 0));
    let data = stored.map_or(empty, |stored| write_part(builder, empty, stored, used));
    let arguments = [mask, builder.word(0), addresses, data];
    let [mask, _, addresses, data] = arguments.map(Value::ty);
    match stored {
        Some(_) => builder.intrinsic(Intrinsic::SvmScatter, &[mask, addresses, data], module.void_type(), &arguments),
        None => read_part(
            builder,
            builder.intrinsic(Intrinsic::SvmGather, &[data, mask, addresses], data, &arguments),
            used,
        ),
    }
}
