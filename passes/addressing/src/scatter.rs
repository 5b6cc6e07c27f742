//! Writes the gathers and scatters that the driver would make of a load or a store, so that we emulate their addresses.
//!
//! The driver would also give 64-bit lanes the type of their halves, and then need twice the addresses.

use crate::Editor;
use crate::access::{Access, WIDEST_BYTES};
use genx::llvm::{Opcode, Type, Value};
use genx::{Intrinsic, Region, driver};

/// The most addresses that one message takes.
const MESSAGE_LANES: u32 = 16;

pub fn by_lanes<'m>(editor: &Editor<'_, 'm>, access: Access<'m>) {
    let (module, builder) = (editor.module, editor.builder);
    let Some(bytes) = lane_bytes(editor, access) else { return };
    let (ty, wide) = (access.data().ty(), module.int_type(64));
    let base = builder.before(access.instruction).cast(Opcode::PtrToInt, access.address(), wide);
    let firsts = (0..ty.lanes()).step_by(MESSAGE_LANES as usize);
    let parts = firsts.map(|first| Region::row(MESSAGE_LANES.min(ty.lanes() - first), 1, first as i32));
    access.replace_by_parts(editor, ty.scalar().vector(ty.lanes()), parts, |part, stored| {
        let (lanes, used) = (part.lanes.next_power_of_two(), Region::row(part.lanes, 1, 0));
        let each = |ty: Type<'m>, number: &dyn Fn(u32) -> u32| {
            Value::const_vector(&(0..lanes).map(|lane| ty.int(number(lane).into())).collect::<Vec<_>>())
        };
        let mask = each(module.int_type(1), &|lane| (lane < part.lanes).into());
        let offsets = each(wide, &|lane| (part.offset as u32 + lane) * bytes);
        let addresses = builder.binary(Opcode::Add, builder.splat(base, lanes), offsets);
        let empty = ty.scalar().vector(lanes).undef();
        let data = stored.map_or(empty, |stored| builder.write_region(empty, stored, used));
        let arguments = [mask, builder.word(0), addresses, data];
        let [mask, _, addresses, data] = arguments.map(Value::ty);
        match stored {
            Some(_) => {
                builder.intrinsic(Intrinsic::SvmScatter, &[mask, addresses, data], module.void_type(), &arguments)
            }
            None => builder
                .read_region(builder.intrinsic(Intrinsic::SvmGather, &[data, mask, addresses], data, &arguments), used),
        }
    });
    editor.context.count("accesses scattered", 1);
}

/// The size of each lane of `access`, if it is worth scattering.
fn lane_bytes<'m>(editor: &Editor<'_, 'm>, access: Access<'m>) -> Option<u32> {
    let ty = Some(access).filter(|it| it.is_simple())?.data().ty();
    let bytes = ty.scalar().int_bits().or(ty.scalar().float_bits()).filter(|bits| matches!(bits, 32 | 64))? / 8;
    let has_lanes = ty.lanes() > 1 || ty.scalar().int_bits() == Some(64);
    let fits = access.alignment() >= bytes && u64::from(ty.lanes() * bytes) <= WIDEST_BYTES;
    (has_lanes && fits && !driver::makes_block(editor.module, access.instruction)).then_some(bytes)
}
