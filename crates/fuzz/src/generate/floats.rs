//! Floats, mostly on their way to or from integers.

use super::{Generator, Type, Value};

impl Generator {
    /// Exact in every float type.
    pub(super) fn float_constant(&self, ty: Type) -> Value {
        ty.constant(|_| format!("{:?}", self.any(&[0.0, -0.0, 0.5, 1.0, -1.0, -0.75, 1.5, 3.0, 1024.0, -32768.0_f64])))
    }

    /// No arithmetic, since the bits of a NaN that it gives are open.
    pub(super) fn float(&self, ty: Type) -> Value {
        let integer = self.bounded(ty.with_int(self.any(&[64, 64, 64, 64, 32])));
        let converted = self.cast(self.any(&["uitofp", "sitofp"]), &integer, ty);
        if self.percent(20) { self.binary("fmul", &converted, &ty.constant(|_| "0.75".into())) } else { converted }
    }

    pub(super) fn converted_float(&self, ty: Type) -> Value {
        let x = self.variable(ty.with_float(self.any(&[16, 32, 32, 64, 64])));
        let conversion = self.any(&["fptosi", "fptoui"]);
        match self.range(0..4) {
            0 => self.intrinsic(ty, &format!("{conversion}.sat"), &[ty, x.ty], &[&x]),
            1 => self.intrinsic(ty, &format!("genx.{conversion}.sat"), &[ty, x.ty], &[&x]),
            _ => self.cast(conversion, &x, ty),
        }
    }
}
