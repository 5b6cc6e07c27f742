//! Groups of operations that optimizers recognise. Each is sometimes a near miss, which they must not.

use super::{Generator, Production, Type, Value};

impl Generator {
    pub(super) fn idiom(&self, ty: Type) -> Value {
        let wide = u32::from(ty.bits() == 64);
        let production = self.weighted::<Production>(&[
            (4, Self::rotate),
            (4, Self::carry_chain),
            (4, Self::logic_tree),
            (3, Self::clamp),
            (2, Self::sum),
            (2, Self::blend),
            (2, Self::field),
            (1, Self::absolute),
            (wide, Self::wide_product),
            (2 * wide, Self::high_product),
            (2 * wide, Self::joined_halves),
            (wide, Self::counted_bits),
        ]);
        production(self, ty)
    }

    /// Usually `number`.
    fn about(&self, number: i64) -> i64 {
        if self.percent(94) { number } else { number ^ 1 << self.range(0..3) }
    }

    /// Usually `usual`.
    fn mostly<T: Clone>(&self, usual: T, others: &[T]) -> T {
        if self.percent(85) { usual } else { self.any(others) }
    }

    fn rotate(&self, ty: Type) -> Value {
        let (high, bits) = (self.variable(ty), i64::from(ty.bits()));
        let low = if self.percent(65) { high.clone() } else { self.variable(ty) };
        let (first, second) = self.any(&[("shl", self.mostly("lshr", &["ashr"])), ("lshr", "shl")]);
        let (count, rest) = if self.percent(60) {
            let place = self.place(ty.bits()).max(1);
            (ty.splat(place), self.with(second, &low, self.about(bits - place)))
        } else {
            let count = self.with("and", &self.variable(ty), bits - 1);
            let rest = match self.range(0..3) {
                0 => self.binary(second, &low, &self.with("and", &self.binary("sub", &ty.splat(0), &count), bits - 1)),
                1 => self.binary(second, &self.with(second, &low, 1), &self.with("xor", &count, self.about(bits - 1))),
                _ => self.binary(
                    second,
                    &self.with(second, &low, 1),
                    &self.binary("sub", &ty.splat(self.about(bits - 1)), &count),
                ),
            };
            (count, rest)
        };
        self.commuted(self.mostly("or", &["xor", "add"]), &self.binary(first, &high, &count), &rest)
    }

    /// Multi-word adds and subtracts, with carries found by comparing.
    fn carry_chain(&self, ty: Type) -> Value {
        let (mut total, mut upper) = (self.variable(ty), self.operand(ty));
        for _ in 0..self.range(1..=2) {
            let (term, before) = (self.operand(ty), total);
            let operation = self.any(&["add", "add", "sub"]);
            total = self.remember(self.binary(operation, &before, &term));
            let (x, y) = match operation {
                "add" => (&total, self.any(&[&before, &term])),
                _ => self.any(&[(&before, &term), (&before, &total)]),
            };
            let carry = match self.percent(70) {
                true => self.icmp(self.mostly("ult", &["ule", "slt", "uge", "ugt"]), x, y),
                false => self.icmp(self.mostly("ugt", &["uge", "sgt", "ule"]), y, x),
            };
            let carry = match self.range(0..4) {
                0 => self.select(&carry, &self.constant(ty), &ty.splat(0)),
                1 => self.with("and", &self.resize(&carry, ty.bits(), "sext"), self.any(&[1, 0xffff_ffff])),
                _ => self.resize(&carry, ty.bits(), self.any_extension()),
            };
            upper = self.binary(self.mostly(operation, &["add", "sub"]), &self.any(&[upper, total.clone()]), &carry);
        }
        if self.percent(50) {
            self.store(&total);
        }
        upper
    }

    /// Logic on three or four values that each appear more than once.
    fn logic_tree(&self, ty: Type) -> Value {
        let mut nodes: Vec<_> = (0..self.range(2..=3)).map(|_| self.variable(ty)).chain([self.operand(ty)]).collect();
        let mut last = nodes[0].clone();
        for _ in 0..self.range(2..=6) {
            let x = if self.percent(65) { last } else { self.any(&nodes) };
            let x = if self.percent(20) { self.with("xor", &x, -1) } else { x };
            last = self.commuted(self.any(&["and", "or", "xor"]), &x, &self.any(&nodes));
            nodes.push(last.clone());
        }
        last
    }

    fn clamp(&self, ty: Type) -> Value {
        let top = (1_i64 << self.any(&[7, 8, 15, 16, 31, 31, 32]).min(ty.bits() - 1)) - 1;
        let mut limits = [("gt", "min", self.about(top)), ("lt", "max", self.any(&[0, self.about(!top)]))];
        limits.rotate_left(self.range(0..2));
        limits[..self.range(1..=2)].iter().fold(self.bounded(ty), |x, &(beyond, extreme, limit)| {
            let (sign, limit) =
                (self.mostly("s", &["u"]), if self.percent(80) { ty.splat(limit) } else { self.variable(ty) });
            match self.range(0..3) {
                0 => self.simple(&format!("{sign}{extreme}"), &[&x, &limit]),
                1 => self.select(&self.icmp(self.any_predicate(), &x, &limit), &x, &limit),
                _ => self.select(&self.icmp(&format!("{sign}{beyond}"), &x, &limit), &limit, &x),
            }
        })
    }

    fn sum(&self, ty: Type) -> Value {
        (0..self.range(2..=4)).fold(self.operand(ty), |sum, _| {
            let term = if self.percent(30) {
                self.binary("mul", &self.bounded(ty), &self.bounded(ty))
            } else {
                self.bounded(ty)
            };
            self.commuted(self.mostly("add", &["sub"]), &sum, &term)
        })
    }

    /// A choice through a mask of all ones or all zeros.
    fn blend(&self, ty: Type) -> Value {
        let mask = match self.percent(70) {
            true => self.resize(&self.variable(ty.with_int(1)), ty.bits(), self.mostly("sext", &["zext"])),
            false => self.with("ashr", &self.variable(ty), self.about(i64::from(ty.bits()) - 1)),
        };
        let otherwise = self.commuted("and", &self.with("xor", &mask, self.about(-1)), &self.operand(ty));
        self.commuted(self.mostly("or", &["xor", "add"]), &self.commuted("and", &mask, &self.operand(ty)), &otherwise)
    }

    /// Shifts and masks that move whole bytes, or any bits.
    fn field(&self, ty: Type) -> Value {
        let place =
            || if self.percent(70) { 8 * self.range(0..i64::from(ty.bits()) / 8) } else { self.place(ty.bits()) };
        let moved = (0..self.range(2..=4)).fold(self.variable(ty), |x, _| match self.range(0..5) {
            0 => self.with("and", &x, (1_i64 << place().max(8)).wrapping_sub(1) << place()),
            1 => self.commuted(self.any(&["or", "xor"]), &self.with(self.any(&["shl", "lshr"]), &x, place()), &x),
            _ => self.with(self.any(&["shl", "lshr", "ashr"]), &x, place()),
        });
        if self.percent(40) { self.commuted("or", &moved, &self.bounded(ty)) } else { moved }
    }

    fn absolute(&self, ty: Type) -> Value {
        let x = self.bounded(ty);
        if self.percent(50) {
            let sign = self.with("ashr", &x, self.about(i64::from(ty.bits()) - 1));
            return self.binary("sub", &self.binary("xor", &x, &sign), &sign);
        }
        let is_negative = self.icmp(self.mostly("slt", &["sgt", "sle"]), &x, &ty.splat(self.about(0)));
        self.select(&is_negative, &self.binary("sub", &ty.splat(0), &x), &x)
    }

    /// Part of a product of 128 bits.
    fn wide_product(&self, ty: Type) -> Value {
        let extension = self.any_extension();
        let x = self.resize(&self.bounded(ty), 128, extension);
        let y = self.resize(&self.operand(ty), 128, self.mostly(extension, &["zext", "sext"]));
        let product = self.binary("mul", &x, &y);
        if self.percent(30) {
            self.store(&self.resize(&product, 64, "zext"));
        }
        self.resize(
            &self.with(self.mostly("lshr", &["ashr"]), &product, self.mostly(64, &[32, 63, 65, 96])),
            64,
            "zext",
        )
    }

    /// The high half of a product, from the products of halves.
    fn high_product(&self, ty: Type) -> Value {
        let nearly = |number: i64| if self.percent(98) { number } else { number ^ 1 };
        let (low, high) =
            (|x: &Value| self.with("and", x, nearly(0xffff_ffff)), |x: &Value| self.with("lshr", x, nearly(32)));
        let (add, mul) = (|x: &Value, y: &Value| self.commuted("add", x, y), |x, y| self.commuted("mul", x, y));
        let (x, y) = (self.variable(ty), self.operand(ty));
        let (x0, x1, y0, y1) = (low(&x), high(&x), low(&y), high(&y));
        let middle = add(&mul(&x1, &y0), &high(&mul(&x0, &y0)));
        let crossed = add(&mul(&x0, &y1), &low(&middle));
        if self.percent(40) {
            self.store(&mul(&x, &y));
        }
        add(&add(&mul(&x1, &y1), &high(&middle)), &high(&crossed))
    }

    fn joined_halves(&self, ty: Type) -> Value {
        let half = |extension| self.resize(&self.operand(ty.with_int(32)), 64, extension);
        let high = self.with("shl", &half(self.any_extension()), self.about(32));
        self.commuted(self.any(&["or", "add", "xor"]), &high, &half(self.mostly("zext", &["sext"])))
    }

    /// A population count by adding ever wider fields.
    fn counted_bits(&self, ty: Type) -> Value {
        let masked = |x: &Value, bytes: i64| self.with("and", x, self.about(bytes * 0x0101_0101_0101_0101));
        let x = self.variable(ty);
        let pairs = self.binary("sub", &x, &masked(&self.with("lshr", &x, 1), 0x55));
        let nibbles = self.commuted("add", &masked(&pairs, 0x33), &masked(&self.with("lshr", &pairs, 2), 0x33));
        let bytes = masked(&self.commuted("add", &nibbles, &self.with("lshr", &nibbles, 4)), 0x0f);
        self.with("lshr", &self.with("mul", &bytes, self.about(0x0101_0101_0101_0101)), self.about(56))
    }
}
