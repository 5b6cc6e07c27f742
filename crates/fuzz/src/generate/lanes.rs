//! LLVM's own ways of moving lanes.

use super::{Generator, Type, Value};

const MAX_LANES: u32 = 128;

impl Generator {
    pub(super) fn move_lanes(&self, ty: Type) -> Value {
        let other = if self.percent(50) { ty.with_lanes(self.wide.count()) } else { ty.with_lanes(self.range(1..=8)) };
        match (ty.lanes, self.range(0..10)) {
            (_, 0..4) if ty.bits() > 1 => self.reinterpreted(ty),
            (None, 4) if ty.bits() > 1 && !ty.scalar.is_float => {
                let stem = format!("vector.reduce.{}", self.any(&["add", "add", "and", "or", "xor", "umax", "smin"]));
                self.intrinsic(ty, &stem, &[other], &[&self.variable(other)])
            }
            (None, _) => self.emit(ty, format!("extractelement {}, {}", self.variable(other), self.lane_of(other))),
            (Some(_), 4 | 5) => self.broadcast(&self.variable(ty.element()), ty),
            (Some(_), 6) => {
                let (vector, element) = (self.operand(ty), self.variable(ty.element()));
                self.emit(ty, format!("insertelement {vector}, {element}, {}", self.lane_of(ty)))
            }
            (Some(_), _) => self.shuffled(ty, other),
        }
    }

    /// `scalar` in every lane of `shape`.
    pub(super) fn broadcast(&self, scalar: &Value, shape: Type) -> Value {
        let Some(lanes) = shape.lanes else { return scalar.clone() };
        let (ty, filler) = (scalar.ty.with_lanes(lanes), self.any(&["undef", "poison"]));
        let first = self.emit(ty, format!("insertelement {ty} {filler}, {scalar}, i32 0"));
        self.emit(ty, format!("shufflevector {first}, {ty} {filler}, <{lanes} x i32> zeroinitializer"))
    }

    fn lane_of(&self, vector: Type) -> Value {
        let index = Type::int(self.any(&[32, 64]));
        match self.percent(75) {
            true => index.splat(self.range(0..vector.count()).into()),
            false => self.with("and", &self.variable(index), (1 << vector.count().ilog2()) - 1),
        }
    }

    fn shuffled(&self, ty: Type, from: Type) -> Value {
        let (x, is_single) = (self.variable(from), self.percent(40));
        let y = if is_single { from.named(self.any(&["undef", "poison"])) } else { self.operand(from) };
        let choices = from.count() * if is_single { 1 } else { 2 };
        let (start, stride, is_regular) = (self.range(0..choices), self.range(0..=2), self.percent(50));
        let mask = ty.with_int(32).constant(|lane| match () {
            () if self.percent(2) => "undef".into(),
            () if is_regular => ((start + lane * stride) % choices).to_string(),
            () => self.range(0..choices).to_string(),
        });
        self.emit(ty, format!("shufflevector {x}, {y}, {mask}"))
    }

    /// A `bitcast` of a value with other lanes.
    pub(super) fn reinterpreted(&self, ty: Type) -> Value {
        let total = ty.bits() * ty.count();
        let fits = |bits: &u32| total.is_multiple_of(*bits) && total / bits <= MAX_LANES;
        let bits =
            self.any_of([1, 8, 8, 16, 16, 32, 32, 32, 32, 64, 64, 64].into_iter().filter(fits)).unwrap_or(ty.bits());
        let from = if bits >= 32 && self.percent(10) { ty.with_float(bits) } else { ty.with_int(bits) };
        let from = if total == bits && self.percent(50) { from.element() } else { from.with_lanes(total / bits) };
        self.cast("bitcast", &self.variable(from), ty)
    }
}
