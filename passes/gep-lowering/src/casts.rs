//! Looks through the pointer casts that change no bits.

use genx::llvm::{Module, Opcode, Type, Value};

const GLOBAL: u32 = 1;
const GENERIC: u32 = 4;

/// Unreachable code may hold a cycle of casts, and a long chain must not be walked once for each link.
const LONGEST_CHAIN: usize = 16;

/// The integers as wide as a pointer, in the shape of `pointer`.
pub fn address_type<'m>(module: &'m Module, pointer: Type<'m>) -> Type<'m> {
    pointer.with_int(module.pointer_bits(pointer.scalar().address_space().expect("a pointer type")))
}

/// The earliest pointer that has the same bits as `pointer`.
pub fn strip<'m>(module: &'m Module, pointer: Value<'m>) -> Value<'m> {
    let chain = std::iter::successors(Some(pointer), |&cast| keeps_bits(module, cast).then(|| cast.operand(0)));
    chain.take(LONGEST_CHAIN).last().unwrap_or(pointer)
}

fn keeps_bits<'m>(module: &'m Module, cast: Value<'m>) -> bool {
    // A generic pointer to private or local memory carries a tag.
    let untagged = |pointer: Value<'m>| matches!(pointer.ty().scalar().address_space(), Some(GLOBAL | GENERIC));
    let same_address = match cast.operator() {
        Some(Opcode::BitCast) => true,
        Some(Opcode::AddrSpaceCast) => untagged(cast) && untagged(cast.operand(0)),
        _ => false,
    };
    same_address && address_type(module, cast.ty()) == address_type(module, cast.operand(0).ty())
}

/// The integer that `pointer` was made from, if resizing it to `wanted` gives what a `ptrtoint` would.
pub fn integer_behind<'m>(module: &'m Module, pointer: Value<'m>, wanted: Type<'m>) -> Option<Value<'m>> {
    let integer = (pointer.operator()? == Opcode::IntToPtr).then(|| pointer.operand(0))?;
    let bits = |ty: Type<'m>| ty.scalar().int_bits();
    (bits(integer.ty()).min(bits(wanted)) <= bits(address_type(module, pointer.ty()))).then_some(integer)
}
