//! Single integer operations, and predicates.

use super::{Generator, Production, Type, Value};

const PREDICATES: [&str; 10] = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];

impl Generator {
    pub(super) fn integer(&self, ty: Type) -> Value {
        let wide = u32::from(ty.bits() == 64);
        let production = self.weighted::<Production>(&[
            (12, |g, ty| g.commuted(g.any(&["add", "add", "sub"]), &g.bounded(ty), &g.operand(ty))),
            (10, |g, ty| g.commuted(g.any(&["and", "and", "or", "xor"]), &g.variable(ty), &g.operand(ty))),
            (7, |g, ty| g.commuted("mul", &g.bounded(ty), &if g.percent(40) { g.constant(ty) } else { g.bounded(ty) })),
            (12, Self::shift),
            (5, Self::with_flags),
            (4, Self::divide),
            (8 + 20 * (1 - wide), Self::resized),
            (5, |g, ty| g.select(&g.condition(ty), &g.operand(ty), &g.operand(ty))),
            (4, Self::funnel_shift),
            (3, Self::bit_count),
            (3, |g, ty| g.simple(g.any(&["smin", "smax", "umin", "umax"]), &[&g.bounded(ty), &g.operand(ty)])),
            (1, |g, ty| g.simple("abs", &[&g.bounded(ty), &g.flag()])),
            (2, |g, ty| {
                g.simple(g.any(&["uadd.sat", "sadd.sat", "usub.sat", "ssub.sat"]), &[&g.bounded(ty), &g.operand(ty)])
            }),
            (wide, |g, ty| g.simple(g.any(&["ushl.sat", "sshl.sat"]), &[&g.bounded(ty), &g.count(ty)])),
            (2, |g, ty| g.with_overflow(ty)[0].clone()),
            (2, Self::converted_float),
            (4, Self::genx_arithmetic),
            (1, |g, ty| g.emit(ty, format!("freeze {}", g.variable(ty)))),
            (3 + 15 * wide, Self::idiom),
        ]);
        production(self, ty)
    }

    fn flag(&self) -> Value {
        Type::int(1).splat(self.percent(25).into())
    }

    /// A value that often has known bits or a known sign.
    pub(super) fn bounded(&self, ty: Type) -> Value {
        let narrower = self.any_of([8, 16, 32, 32, 32].into_iter().filter(|&bits| bits < ty.bits()));
        self.remember(match (self.range(0..10), narrower) {
            (0 | 1, Some(bits)) => self.resize(&self.variable(ty.with_int(bits)), ty.bits(), self.any_extension()),
            (2, _) => self.with("and", &self.variable(ty), (1_i64 << self.place(ty.bits())).wrapping_sub(1)),
            (3, _) => self.with(self.any(&["lshr", "ashr", "shl"]), &self.variable(ty), self.place(ty.bits())),
            _ => return self.variable(ty),
        })
    }

    /// A shift count that is nearly always in range.
    pub(super) fn count(&self, ty: Type) -> Value {
        let last = i64::from(ty.bits()) - 1;
        let masked = |mask| self.with("and", &self.variable(ty), mask);
        match self.range(0..20) {
            0..11 => self.numbers(ty, || self.place(ty.bits())),
            11 | 12 => masked(self.range(1..=last)),
            13 => masked(last / 2),
            14 => self.with(self.any(&["or", "add"]), &masked(last / 2), last / 2 + self.range(0..=1)),
            15 => self.binary("sub", &ty.splat(last + self.range(0..=1)), &masked(last)),
            16 => {
                self.resize(&self.with("and", &self.variable(ty.with_int(self.any(&[8, 32]))), last), ty.bits(), "zext")
            }
            _ => masked(last),
        }
    }

    fn shift(&self, ty: Type) -> Value {
        let x = if self.percent(10) { self.constant(ty) } else { self.bounded(ty) };
        self.binary(self.any(&["shl", "lshr", "ashr"]), &x, &self.count(ty))
    }

    /// Wrap flags on operands that keep them, or nearly do, so that some lanes are poison and most are not.
    fn with_flags(&self, ty: Type) -> Value {
        let (flag, shift) = self.any(&[("nuw", "lshr"), ("nsw", "ashr"), ("nuw nsw", "lshr")]);
        let spared = |bits: i64| {
            self.with(shift, &self.variable(ty), (bits + self.range(-1..=1)).clamp(0, i64::from(ty.bits()) - 1))
        };
        let place = self.place(ty.bits());
        match self.range(0..6) {
            0 | 1 => self.binary(
                &format!("add {flag}"),
                &spared(1),
                &if self.percent(50) { spared(1) } else { self.constant(ty) },
            ),
            2 => self.binary(&format!("sub {flag}"), &spared(1), &spared(place)),
            3 => self.binary(&format!("mul {flag}"), &spared(place), &spared(i64::from(ty.bits()) - place)),
            4 => self.with(&format!("shl {flag}"), &spared(place), place),
            _ => self.with(&format!("{shift} exact"), &self.with("and", &self.variable(ty), -1 << place), place),
        }
    }

    fn divisor(&self, ty: Type) -> Value {
        let usual = || self.any(&[3, 5, 6, 7, 10, 60, 100, 641, 1000, 86400, 1_000_000_007, -3, -7, -1000]);
        let number = || if self.percent(50) { usual() } else { self.number(ty.bits()) };
        match self.range(0..10) {
            0..6 => self.numbers(ty, || Some(number()).filter(|&number| ty.literal(number) != "0").unwrap_or(1)),
            6 => self.with("or", &self.bounded(ty), 1 << self.any(&[0, self.place(ty.bits())])),
            7 => self.with("or", &self.binary("lshr", &self.variable(ty), &self.count(ty)), 1),
            8 => self.binary("shl", &ty.splat(1), &self.count(ty)),
            _ => self.simple("umax", &[&self.bounded(ty), &ty.splat(1)]),
        }
    }

    fn divide(&self, ty: Type) -> Value {
        let (x, y) = (if self.percent(8) { self.constant(ty) } else { self.bounded(ty) }, self.divisor(ty));
        let [quotient, remainder] = self.any(&[["udiv", "urem"], ["sdiv", "srem"]]);
        match self.range(0..10) {
            0..4 => self.binary(quotient, &x, &y),
            4..7 => self.binary(remainder, &x, &y),
            7 => self.binary("sub", &x, &self.commuted("mul", &self.remember(self.binary(quotient, &x, &y)), &y)),
            8 => {
                self.binary(&format!("{quotient} exact"), &self.binary("sub", &x, &self.binary(remainder, &x, &y)), &y)
            }
            _ => {
                self.store(&self.binary(quotient, &x, &y));
                self.binary(self.any(&[remainder, remainder, "urem", "srem"]), &x, &y)
            }
        }
    }

    fn resized(&self, ty: Type) -> Value {
        let bits = self.any_of([1, 8, 16, 32, 32, 64, 64, 64, 64].into_iter().filter(|&bits| bits != ty.bits()));
        let from = self.variable(ty.with_int(bits.unwrap_or(64)));
        // Through a width that no register has.
        let from = if self.percent(3) { self.resize(&from, self.any(&[24, 33, 48]), "zext") } else { from };
        self.resize(&from, ty.bits(), self.any_extension())
    }

    fn funnel_shift(&self, ty: Type) -> Value {
        let high = self.bounded(ty);
        let low = if self.percent(50) { high.clone() } else { self.operand(ty) };
        let count = if self.percent(30) { self.operand(ty) } else { self.count(ty) };
        self.simple(self.any(&["fshl", "fshr"]), &[&high, &low, &count])
    }

    fn bit_count(&self, ty: Type) -> Value {
        match self.any(&["ctlz", "cttz", "ctpop", "bitreverse", if ty.bits() > 8 { "bswap" } else { "ctpop" }]) {
            stem @ ("ctlz" | "cttz") => self.simple(stem, &[&self.bounded(ty), &self.flag()]),
            stem => self.simple(stem, &[&self.bounded(ty)]),
        }
    }

    fn with_overflow(&self, ty: Type) -> [Value; 2] {
        let stem = format!("{}.with.overflow", self.any(&["uadd", "sadd", "usub", "ssub", "umul", "smul"]));
        let second = if self.percent(50) { self.bounded(ty) } else { self.operand(ty) };
        self.pair([ty, ty.with_int(1)], &stem, &[ty], &[&self.bounded(ty), &second])
    }

    fn genx_arithmetic(&self, ty: Type) -> Value {
        let (signs, other) = (self.any(&["ss", "su", "us", "uu"]), ty.with_int(self.any(&[8, 16, 32, 32, 64, 64, 64])));
        let call = |stem: &str, from: Type, count: usize| {
            let operands: Vec<_> =
                (0..count).map(|at| if at == 0 { self.bounded(from) } else { self.operand(from) }).collect();
            self.intrinsic(ty, &format!("genx.{stem}"), &[ty, from], &operands.iter().collect::<Vec<_>>())
        };
        match self.range(0..12) {
            0..3 => call(&format!("{signs}add.sat"), other, 2),
            3..6 => call(&format!("{signs}trunc.sat"), other, 1),
            6 => call(self.any(&["smin", "smax", "umin", "umax"]), ty, 2),
            7 => self.simple("genx.absi", &[&self.bounded(ty)]),
            8 if ty.bits() >= 32 => call(self.any(&["rol", "ror"]), ty, 2),
            9 if ty.bits() == 32 => {
                let operands = [&self.variable(ty), &self.operand(ty)];
                self.any(&self.pair([ty; 2], self.any(&["genx.addc", "genx.subb"]), &[ty, ty], &operands))
            }
            _ => {
                let (operation, count) = self.any(&[("mul", 2), ("mul", 2), ("add", 2), ("mad", 3)]);
                call(&format!("{signs}{operation}"), ty.with_int(ty.bits().min(self.any(&[16, 32, 32, 64]))), count)
            }
        }
    }

    /// For a `select` of `ty`: one flag for each lane, or one for all.
    fn condition(&self, ty: Type) -> Value {
        self.variable(if self.percent(15) { ty.element() } else { ty }.with_int(1))
    }

    pub(super) fn any_predicate(&self) -> &'static str {
        self.any(&PREDICATES)
    }

    pub(super) fn predicate(&self, ty: Type) -> Value {
        let compared = ty.with_int(self.any(&[64, 64, 64, 64, 32, 16]));
        match self.range(0..20) {
            0 | 1 => self.binary(self.any(&["and", "or", "xor"]), &self.variable(ty), &self.operand(ty)),
            2 => self.with_overflow(compared)[1].clone(),
            3 => self.resize(&self.variable(compared), 1, "zext"),
            4 | 5 => self.icmp(self.any_predicate(), &self.variable(compared), &compared.splat(self.range(-1..=1))),
            6 => {
                let masked = self.with("and", &self.variable(compared), self.number(compared.bits()));
                self.icmp(self.any(&["eq", "ne"]), &masked, &compared.splat(0))
            }
            7 => {
                let x = self.variable(compared);
                self.icmp(
                    self.any_predicate(),
                    &self.commuted(self.any(&["add", "sub", "xor"]), &x, &self.operand(compared)),
                    &x,
                )
            }
            8 if ty.lanes.is_none() => self.intrinsic(
                ty,
                self.any(&["genx.any", "genx.all"]),
                &[ty.with_lanes(4)],
                &[&self.variable(ty.with_lanes(4))],
            ),
            8..12 => self.icmp(self.any_predicate(), &self.bounded(compared), &self.bounded(compared)),
            _ => self.icmp(self.any_predicate(), &self.bounded(compared), &self.operand(compared)),
        }
    }
}
