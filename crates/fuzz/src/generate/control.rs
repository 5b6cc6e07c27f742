//! Statements: stores, branches and counted loops.

use super::addresses::Pointer;
use super::{Generator, Theme, Type, Value};

const MOST_TRIPS: u32 = 8;

/// A loop that is being written.
#[derive(Clone)]
pub struct Loop {
    counter: Value,
    start: Value,
    step: i64,
    pub most_trips: u32,
    /// Whether the counter stays small and positive.
    is_tame: bool,
}

impl Generator {
    pub(super) fn statement(&self) {
        let loops = match (self.scope.borrow().loops.len(), self.theme) {
            (2.., _) => 0,
            (0, Theme::Addresses) => 150,
            (_, Theme::Addresses | Theme::Mixed) => 25,
            _ => 12,
        };
        let sweeps = match (self.scope.borrow().loops.len(), self.theme) {
            (1.., Theme::Addresses) => 120,
            (1.., _) | (_, Theme::Addresses) => 30,
            _ => 2,
        };
        let nests = u32::from(self.budget.get() > 2);
        let statement = self.weighted::<fn(&Self)>(&[
            (80, |g| g.store(&g.make(g.any_type()))),
            (loops * nests, Self::counted_loop),
            (10 * nests, Self::branch),
            (sweeps, Self::sweep),
        ]);
        statement(self);
    }

    fn here(&self) -> String {
        self.block.borrow().clone()
    }

    /// One arm or two, which meet in phis.
    fn branch(&self) {
        self.spend();
        let condition = self.variable(Type::int(1));
        let types: Vec<_> = (0..self.range(1..=2)).map(|_| self.any_type()).collect();
        let arrive = || (types.iter().map(|&ty| self.operand(ty)).collect::<Vec<_>>(), self.here());
        let (arms, join) = ((0..self.range(1..=2)).map(|_| self.fresh("arm")).collect::<Vec<_>>(), self.fresh("join"));
        let mut edges: Vec<_> = (arms.len() == 1).then(arrive).into_iter().collect();
        if arms.len() == 2 && self.percent(25) {
            let (value, cases) = (
                self.bounded(Type::int(64)),
                [0, 1, -1, 1 << 32].map(|case: i64| format!("i64 {case}, label %{}", arms[1])),
            );
            self.line(format_args!("switch {value}, label %{} [{}]", arms[0], cases.join(" ")));
        } else {
            self.line(format_args!("br {condition}, label %{}, label %{}", arms[0], arms.get(1).unwrap_or(&join)));
        }
        let outer = self.scope.borrow().clone();
        for arm in &arms {
            self.begin(arm);
            if self.percent(40) {
                self.statement();
            }
            edges.push(arrive());
            self.line(format_args!("br label %{join}"));
            self.scope.replace(outer.clone());
        }
        self.begin(&join);
        let phis = types.iter().enumerate().map(|(index, &ty)| {
            let incoming: Vec<_> =
                edges.iter().map(|(values, block)| format!("[{}, %{block}]", values[index].name)).collect();
            self.remember(self.emit(ty, format!("phi {ty} {}", incoming.join(", "))))
        });
        phis.collect::<Vec<_>>().iter().for_each(|phi| self.use_somehow(phi));
    }

    /// Stores `value`, or something that needs only part of it.
    fn use_somehow(&self, value: &Value) {
        let is_wide = value.ty.bits() == 64 && !value.ty.scalar.is_float;
        self.store(&match self.range(0..8) {
            0 if is_wide => self.resize(value, 32, "zext"),
            1 if is_wide => self.with("lshr", value, self.place(64)),
            _ => value.clone(),
        });
    }

    /// How many trips a loop has made, worked out from its counter.
    pub(super) fn trip(&self, counted: &Loop) -> Value {
        let Loop { counter, start, step, is_tame, .. } = counted;
        let (counter, start) = match *is_tame && self.percent(50) {
            true => (&self.resize(counter, 64, self.any_extension()), &self.resize(start, 64, "zext")),
            false => (counter, start),
        };
        let distance = match () {
            () if *step < 0 => self.binary("sub", start, counter),
            () if &*counted.start.name == "0" => counter.clone(),
            () => self.binary("sub", counter, start),
        };
        if step.abs() == 1 { distance } else { self.with("lshr", &distance, step.abs().ilog2().into()) }
    }

    /// The counter of a loop, and the value that it has after the last trip.
    fn counter(&self) -> (Loop, Value, Value) {
        let ty = Type::int(self.any(&[32, 32, 32, 64, 64, 64, 16, 8]));
        let step: i64 = self.any(&[1, 1, 1, 1, 2, 4, -1, -2, if ty.bits() == 64 { 1 << 30 } else { 1 }]);
        let trips = match self.range(0..4) {
            0 => ty.splat(self.range(1..=MOST_TRIPS).into()),
            // Most runs give `%n` a small value. The rest run too long, and are not judged.
            1 if self.percent(40) => self.resize(&Type::int(32).named("%n"), ty.bits(), self.any_extension()),
            _ => self.with("add", &self.with("and", &self.variable(ty), (MOST_TRIPS - 1).into()), self.range(0..=1)),
        };
        let is_tame = step.abs() < 8 && self.percent(70);
        let start = match (is_tame, step < 0) {
            (true, true) => ty.splat(self.range(16..40)),
            (true, false) => self.any(&[ty.splat(0), ty.splat(0), ty.splat(self.range(1..9))]),
            (false, _) if self.percent(50) => self.variable(ty),
            (false, _) => {
                ty.splat((1_i64 << self.any(&[ty.bits() - 1, 31, 32, 0])).wrapping_sub(step * self.range(0..5)))
            }
        };
        let span = if step == 1 { trips.clone() } else { self.with("mul", &trips, step) };
        let end = if &*start.name == "0" { span } else { self.binary("add", &start, &span) };
        (Loop { counter: ty.named(&self.fresh("%i")), start, step, most_trips: MOST_TRIPS, is_tame }, trips, end)
    }

    /// A guard, then a body that tests at its end. Values and a pointer are carried around it.
    fn counted_loop(&self) {
        self.spend();
        let (counted, trips, end) = self.counter();
        let Loop { counter, start, step, is_tame, .. } = &counted;
        let carried: Vec<_> = (0..self.range(0..=2)).map(|_| self.operand(self.any_type())).collect();
        let stream_step = self.any(&[4, 8, 12, 64, 64, -8, -64]);
        let stream = self.percent(40).then(|| self.stream(MOST_TRIPS, stream_step));
        let [body, exit] = ["loop", "exit"].map(|name| self.fresh(name));
        let (guard, before, outer) =
            (self.icmp("eq", &trips, &trips.ty.splat(0)), self.here(), self.scope.borrow().clone());
        let preheader = self.percent(50).then(|| self.fresh("preheader"));
        self.line(format_args!("br {guard}, label %{exit}, label %{}", preheader.as_ref().unwrap_or(&body)));
        if let Some(preheader) = &preheader {
            self.begin(preheader);
            self.line(format_args!("br label %{body}"));
        }
        let entering = self.here();

        // The body is written first, since the phis name what it computes.
        let phis: Vec<_> = carried.iter().map(|first| self.remember(first.ty.named(&self.fresh("%carried")))).collect();
        let running = stream.clone().map(|first| Pointer { name: self.fresh("%running"), ..first });
        self.begin(&body);
        let phis_place = self.text.borrow().len();
        self.remember(counter.clone());
        self.scope.borrow_mut().loops.push(counted.clone());
        self.scope.borrow_mut().streams.extend(running.clone());
        let mut updated: Vec<_> = phis.iter().map(|phi| self.next_value(phi)).collect();
        if phis.len() == 2 && phis[0].ty == phis[1].ty && self.percent(30) {
            updated = vec![phis[1].clone(), updated[0].clone()];
        }
        (0..self.range(1..=2)).for_each(|_| self.statement());

        let latch = self.here();
        let flags = if *is_tame { self.any(&["", " nsw", if *step > 0 { " nuw" } else { "" }]) } else { "" };
        let next = self.with(&format!("add{flags}"), counter, *step);
        let moved = running.as_ref().map(|running| self.gep(running, format!("i64 {stream_step}"), true));
        let ordered = if *step > 0 { ["ult", "slt"] } else { ["ugt", "sgt"] };
        match self.any(&["eq", "ne", ordered[0], ordered[1]]) {
            "eq" => self.line(format_args!("br {}, label %{exit}, label %{body}", self.icmp("eq", &next, &end))),
            more => self.line(format_args!("br {}, label %{body}, label %{exit}", self.icmp(more, &next, &end))),
        }

        let header_phi = |name: &str, ty: String, first: &str, later: &str| {
            format!("  {name} = phi {ty} [{first}, %{entering}], [{later}, %{latch}]\n")
        };
        let mut lines = header_phi(&counter.name, counter.ty.to_string(), &start.name, &next.name);
        for (phi, (first, later)) in phis.iter().zip(carried.iter().zip(&updated)) {
            lines += &header_phi(&phi.name, phi.ty.to_string(), &first.name, &later.name);
        }
        if let (Some(first), Some(running), Some(moved)) = (stream, running, moved) {
            lines += &header_phi(&running.name, self.type_of(&first), &first.name, &moved);
        }
        self.text.borrow_mut().insert_str(phis_place, &lines);

        self.scope.replace(outer);
        self.begin(&exit);
        let last_count = self.percent(20).then(|| (start, self.any(&[&next, counter])));
        let results = carried.iter().zip(&updated).chain(last_count).map(|(first, last)| {
            let phi = format!("phi {} [{}, %{before}], [{}, %{latch}]", first.ty, first.name, last.name);
            self.remember(self.emit(first.ty, phi))
        });
        let results: Vec<_> = results.collect();
        results.iter().for_each(|result| self.use_somehow(result));
    }

    /// What a carried value becomes, often in a way that keeps some of its known bits for a few trips only.
    fn next_value(&self, phi: &Value) -> Value {
        if phi.ty.scalar.is_float || phi.ty.bits() == 1 || self.percent(40) {
            return self.make(phi.ty);
        }
        self.remember(match self.range(0..5) {
            0 => self.with(self.any(&["shl", "lshr", "ashr"]), phi, self.range(1..8)),
            1 => self.binary("add", &self.binary("mul", phi, &self.constant(phi.ty)), &self.operand(phi.ty)),
            _ => self.binary(self.any(&["add", "add", "sub", "xor", "or"]), phi, &self.bounded(phi.ty)),
        })
    }
}
