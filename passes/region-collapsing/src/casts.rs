//! Bitcasts and one-lane vectors around regions.

use crate::calls::Write;
use crate::collapser::Collapser;
use crate::registers::{is_predefined, is_register};
use genx::RegionCall;
use genx::llvm::{Opcode, Type, Value};

const LONGEST_CHAIN: usize = 16;

/// `value`, then what it is a bitcast of, and so on.
pub fn cast_chain(value: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    std::iter::successors(Some(value), |value| value.is(Opcode::BitCast).then(|| value.operand(0))).take(LONGEST_CHAIN)
}

/// `value` without its bitcasts.
pub fn uncast(value: Value<'_>) -> Value<'_> {
    cast_chain(value).last().unwrap_or(value)
}

/// Whether `operand`, and all that it is a bitcast of, serve only `user`.
pub fn serves_only<'m>(operand: Value<'m>, user: Value<'m>) -> bool {
    operand.only_user() == Some(user) && cast_chain(operand).all(|link| link.only_user().is_some())
}

/// Whether `value` can be viewed as elements of type `element`. A pointer keeps its type, and LLVM would leave most
/// constants behind a constant expression.
pub fn can_view_as<'m>(value: Value<'m>, element: Type<'m>) -> bool {
    let own = value.ty().scalar();
    let folds = !value.is_constant() || value.is_zero() || value.is_undef();
    own == element || folds && own.address_space().is_none() && element.address_space().is_none()
}

impl<'m> Collapser<'m> {
    /// `value` as `ty`, with no new bitcast if it was one of a value of that type.
    pub fn recast(&self, value: Value<'m>, ty: Type<'m>) -> Value<'m> {
        cast_chain(value).find(|earlier| earlier.ty() == ty).unwrap_or_else(|| self.builder.bitcast(value, ty))
    }

    /// `value` as a vector of `element`.
    pub fn view_as(&self, value: Value<'m>, element: Type<'m>) -> Value<'m> {
        let lanes = self.module.bits_of(value.ty()) / self.module.bits_of(element);
        self.recast(value, element.vector(lanes as u32))
    }

    /// A bitcast back to an earlier type is that earlier value, and one of a constant is a constant.
    pub fn drop_needless_bitcast(&self, cast: Value<'m>) -> bool {
        let earlier = cast_chain(cast).skip(1).find(|earlier| earlier.ty() == cast.ty());
        let Some(same) = earlier.filter(|&earlier| !is_register(earlier)).or_else(|| self.fold_cast(cast)) else {
            return false;
        };
        self.context.count("needless bitcast removed", 1);
        self.replace(cast, same);
        true
    }

    /// `bitcast(read(v))` is `read(bitcast(v))` for elements of one size, which lets the read be its user's operand.
    pub fn cast_before_reading(&mut self, cast: Value<'m>) {
        let (source, element) = (cast.operand(0), cast.ty().scalar());
        if source.ty().lanes() != cast.ty().lanes() || source.only_user().is_none() {
            return;
        }
        let Some(read) = self.as_read(source) else { return };
        let is_number = element_bytes(element).is_some();
        if !is_number
            || source.ty().scalar() == element
            || !can_view_as(read.whole, element)
            || is_predefined(read.whole)
        {
            return;
        }
        // Both go where the read was, so no use of a register moves.
        self.builder.before(source);
        let whole = self.view_as(read.whole, element);
        let moved = self.reread(cast.ty(), whole, &read);
        self.report(cast, "bitcast moved before a read", Some(moved));
        self.replace_uses(cast, moved);
        if whole.only_user() == Some(moved) {
            whole.take_name(cast);
        }
        moved.take_name(source);
        self.erase_if_unused(cast);
    }

    /// `extractelement(read(v), 0)` of a one-lane read is a scalar read.
    pub fn read_scalar(&mut self, extract: Value<'m>) {
        let source = extract.operand(0);
        if source.ty().lanes() != 1 || !extract.operand(1).is_zero() || source.only_user().is_none() {
            return;
        }
        if let Some(read) = self.as_read(source).filter(|read| !is_predefined(read.whole)) {
            self.builder.before(source).locate_as(extract);
            let scalar = self.reread(extract.ty(), read.whole, &read);
            self.report(extract, "one-lane read made scalar", Some(scalar));
            self.replace(extract, scalar);
        }
    }

    fn reread(&self, ty: Type<'m>, whole: Value<'m>, read: &RegionCall<'m>) -> Value<'m> {
        self.builder.read_region_as(ty, whole, read.region, read.address.map(|address| (address, read.parent_width)))
    }

    /// A write takes a scalar or a one-lane vector, so a bitcast between the two is needless.
    pub fn write_uncast_lane(&self, write: &Write<'m>) -> Option<Value<'m>> {
        let Write { at, new, mask } = *write;
        let source = (at.region.lanes == 1 && new.is(Opcode::BitCast)).then(|| new.operand(0))?;
        (source.ty().scalar() == new.ty().scalar() && !is_register(source)).then(|| {
            self.builder.before(at.call);
            let address = at.address.map(|address| (address, at.parent_width));
            self.builder.write_region_if(mask, at.whole, source, at.region, address)
        })
    }
}

/// The size of an integer or a float that a region can hold, in each lane of `ty`.
pub fn element_bytes(ty: Type<'_>) -> Option<u32> {
    let bits = ty.scalar().int_bits().or(ty.scalar().float_bits());
    bits.filter(|bits| matches!(bits, 8 | 16 | 32 | 64)).map(|bits| bits / 8)
}
