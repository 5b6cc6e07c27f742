//! Loads, stores, gathers and scatters.

use super::addresses::Pointer;
use super::{Generator, IN_BYTES, Theme, Type, Value};

impl Generator {
    fn stated_alignment(&self, pointer: &Pointer) -> u32 {
        if self.percent(80) { pointer.alignment } else { 1 << self.range(0..=pointer.alignment.ilog2()) }
    }

    pub(super) fn load(&self, ty: Type, pointer: Pointer) -> Value {
        let pointer = self.retyped(pointer, &ty.to_string());
        let alignment = self.stated_alignment(&pointer);
        self.emit(ty, format!("load {ty}, {} {}, align {alignment}", self.type_of(&pointer), pointer.name))
    }

    /// A value from a fixed place in `%in`.
    pub(super) fn input(&self, ty: Type) -> Value {
        if ty.bits() == 1 {
            return self.icmp("slt", &self.input(ty.with_int(32)), &ty.with_int(32).splat(0));
        }
        let size = ty.bytes().next_power_of_two().max(8);
        self.load(ty, self.at_byte(self.buffer("%in"), size * self.range(0..(IN_BYTES as u32 / size).min(8))))
    }

    /// A value from a computed address, or the address itself.
    pub(super) fn addressed(&self, ty: Type) -> Value {
        let (base, end) = (self.source(), IN_BYTES as u32);
        let is_global = base.space == 1;
        if ty.bytes() > end / 2 {
            return self.input(ty);
        }
        match self.range(0..10) {
            0 if !ty.scalar.is_float => self.wild_address(base, ty),
            1..5 if ty.lanes.is_some() => {
                let pointers = self.wander(base, ty, ty.element(), end);
                let (mask, old) = (self.lane_mask(ty), self.any(&[ty.named("undef"), self.operand(ty)]));
                if is_global && ty.bits() >= 32 && self.percent(60) {
                    let addresses = self.to_integer(&pointers, 64);
                    let arguments = [&mask, &Type::int(32).splat(0), &addresses, &old];
                    return self.intrinsic(ty, "genx.svm.gather", &[ty, mask.ty, addresses.ty], &arguments);
                }
                let name = format!(
                    "llvm.masked.gather.{}.v{}{}",
                    ty.suffix(),
                    ty.count(),
                    self.pointer_suffix(ty.element(), pointers.space)
                );
                let arguments = [
                    (self.type_of(&pointers), &*pointers.name),
                    ("i32".into(), "1"),
                    (mask.ty.to_string(), &mask.name),
                    (ty.to_string(), &old.name),
                ];
                self.emit(ty, self.call_text(&ty.to_string(), &name, &arguments, ""))
            }
            _ => {
                let pointer = self.wander(base, ty.element(), ty, end);
                if pointer.reach <= end / 2 && self.percent(50) {
                    self.scope.borrow_mut().streams.push(pointer.clone());
                }
                if is_global && pointer.alignment >= 16 && ty.bytes().is_multiple_of(16) && self.percent(30) {
                    return self.intrinsic(
                        ty,
                        "genx.svm.block.ld",
                        &[ty, Type::int(64)],
                        &[&self.to_integer(&pointer, 64)],
                    );
                }
                self.load(ty, pointer)
            }
        }
    }

    fn lane_mask(&self, ty: Type) -> Value {
        if self.percent(60) { ty.with_int(1).splat(1) } else { self.variable(ty.with_int(1)) }
    }

    /// Makes `value` a result.
    pub(super) fn store(&self, value: &Value) {
        let value = if value.ty.bits() == 1 {
            &self.resize(value, self.any(&[8, 32, 64]), self.any_extension())
        } else {
            value
        };
        let (ty, is_in_loop) = (value.ty, !self.scope.borrow().loops.is_empty());
        let wanders = ty.bytes() <= 256
            && self.depth.get() == 0
            && self.percent(if is_in_loop || self.theme == Theme::Addresses { 70 } else { 5 });
        let size = if wanders { 10 * ty.bytes() } else { ty.bytes() };
        let base = self.reserve(size);
        let end = base.reach + size;
        if wanders && ty.lanes.is_some() && ty.bits() >= 32 && self.percent(15) {
            let (addresses, mask) =
                (self.to_integer(&self.wander(base, ty, ty.element(), end), 64), self.lane_mask(ty));
            let arguments = [&mask, &Type::int(32).splat(0), &addresses, value];
            return self.line(self.intrinsic_text(
                "void",
                "genx.svm.scatter",
                &[mask.ty, addresses.ty, ty],
                &arguments,
            ));
        }
        let pointer =
            if wanders { self.wander(base, ty.element(), ty, end) } else { self.retyped(base, &ty.to_string()) };
        self.store_at(value, &pointer);
    }

    pub(super) fn store_at(&self, value: &Value, pointer: &Pointer) {
        let (ty, alignment) = (self.type_of(pointer), self.stated_alignment(pointer));
        self.line(format_args!("store {value}, {ty} {}, align {alignment}", pointer.name));
    }
}
