//! Gives the accesses that stride through memory running addresses, which one vector phi carries round the loop.

use crate::Editor;
use crate::access::Access;
use crate::bundle::{Bundle, Carry, MOST_LANES, lanes_for};
use crate::linear::Linear;
use crate::recurrence::{Loop, Loops, Recurrence, Solver, Wrap};
use genx::llvm::{Opcode, Value};
use genx::{Builder, Region};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Running addresses stay in registers for the whole loop.
const MOST_STREAMS: usize = 4 * MOST_LANES;

#[derive(Clone, Default)]
struct Users<'m> {
    accesses: Vec<Access<'m>>,
    /// The best alignment that an access promises on every trip, or 0 if none runs on every trip.
    alignment: u32,
}

type Streams<'m> = IndexMap<Recurrence<'m>, Users<'m>, FxBuildHasher>;

/// Takes those that it rewrites out of `accesses`.
pub fn run_addresses<'m>(editor: &Editor<'_, 'm>, loops: &Loops<'m>, accesses: &mut Vec<Access<'m>>) {
    let mut found = vec![Streams::default(); loops.len()];
    let mut claim = |access: Access<'m>| {
        let (index, cycle) = Loop::around(&editor.cfg, loops, access.instruction)?;
        let (streams, always) = (&mut found[index], cycle.always_runs(&editor.cfg, access.instruction));
        // An access that may be rare is not worth a bundle of its own.
        let has_room = streams.len() < MOST_STREAMS && (always || !streams.len().is_multiple_of(MOST_LANES));
        let recurrence = has_room.then(|| Solver { editor, cycle }.solve(access.address()))??;
        let users = recurrence.moves().then(|| streams.entry(recurrence).or_default())?;
        users.accesses.push(access);
        users.alignment = users.alignment.max(if always { access.alignment() } else { 0 });
        Some(())
    };
    accesses.retain(|&access| claim(access).is_none());
    for (&cycle, streams) in loops.values().zip(&found) {
        let mut streams: Vec<_> = streams.iter().collect();
        streams.sort_by_key(|(recurrence, _)| recurrence.wrap.is_none());
        for bundle in streams.chunks(MOST_LANES) {
            run(editor, cycle, bundle);
        }
    }
}

/// Those of `streams` that wrap come first.
fn run<'m>(editor: &Editor<'_, 'm>, cycle: Loop<'m>, streams: &[(&Recurrence<'m>, &Users<'m>)]) {
    let (module, builder) = (editor.module, editor.builder);
    let mut lanes = streams.to_vec();
    lanes.resize(lanes_for(streams.len()), streams[streams.len() - 1]);
    builder.before(cycle.entry_branch());
    let mut setup = Setup { builder, sums: Vec::new() };
    let recurrences: Vec<_> = lanes.iter().map(|&(recurrence, _)| recurrence).collect();
    let (first, [low, high]) = (setup.addresses(&recurrences), setup.steps(&recurrences));
    let wrapping = setup.wrapping(&recurrences);

    let addresses = cycle.new_phi(builder, first).named("addresses");
    let mut bundle = Bundle::new(builder, addresses);
    for (lane, (_, users)) in streams.iter().enumerate() {
        for access in &users.accesses {
            editor.context.applied(access.instruction, || "gave it a running address".into());
            access.redirect(editor, || bundle.address(lane));
        }
    }
    editor.context.count("running addresses made", streams.len());

    // After the last read of the phi, so that the driver updates it in place.
    builder.before(cycle.latch_branch());
    let lands_on_zero = |(recurrence, users): &(&Recurrence<'m>, &Users<'m>)| {
        recurrence.step.as_constant().is_some_and(|step| step.is_power_of_two() && step <= users.alignment.into())
    };
    bundle.advance(low, high, if lanes.iter().all(lands_on_zero) { Carry::Zero } else { Carry::Below });
    if let Some(Wrapping { starts, steps, corrections, carry }) = wrapping {
        let indices = cycle.new_phi(builder, starts).named("indices");
        let next = builder.before(cycle.latch_branch()).binary(Opcode::Add, indices, steps);
        bundle.add_to_high_words(carry.test(builder, next, steps), corrections);
        module.add_incoming(indices, next, cycle.latch);
    }
    module.add_incoming(addresses, bundle.words, cycle.latch);
}

/// The 32-bit indices of the first lanes, and what to add to a high word when its index wraps.
struct Wrapping<'m> {
    starts: Value<'m>,
    steps: Value<'m>,
    corrections: Value<'m>,
    carry: Carry,
}

/// Emits what a bundle needs before its loop.
struct Setup<'a, 'm> {
    builder: &'a Builder<'m>,
    sums: Vec<(Linear<'m>, Value<'m>)>,
}

impl<'m> Setup<'_, 'm> {
    /// `sum` as an `i64`.
    fn emit(&mut self, sum: &Linear<'m>) -> Value<'m> {
        self.sums.iter().find(|(known, _)| known == sum).map(|&(_, value)| value).unwrap_or_else(|| {
            let value = sum.emit(self.builder, self.builder.module().int_type(64));
            self.sums.push((sum.clone(), value));
            value
        })
    }

    fn low_word(&self, sum: &Linear<'m>) -> Value<'m> {
        sum.emit(self.builder, self.builder.module().int_type(32))
    }

    fn vector(&self, words: &[Value<'m>]) -> Value<'m> {
        let (builder, lanes) = (self.builder, words.len() as u32);
        if words[0].as_int().is_none() && words.iter().all(|&word| word == words[0]) {
            return builder.splat(words[0], lanes);
        }
        let constant = |&word: &Value<'m>| if word.as_int().is_some() { word } else { word.ty().undef() };
        let constants = Value::const_vector(&words.iter().map(constant).collect::<Vec<_>>());
        let others = (0..).zip(words).filter(|(_, word)| word.as_int().is_none());
        others.fold(constants, |vector, (lane, &word)| builder.write_region(vector, word, Region::row(1, 1, lane)))
    }

    fn hidden(&self, vector: Value<'m>) -> Value<'m> {
        if vector.is_constant() { self.builder.fence(vector) } else { vector }
    }

    /// A vector for the loop to read. The driver would build a constant that is no splat again on each trip.
    fn operand(&self, words: &[Value<'m>]) -> Value<'m> {
        let vector = self.vector(words);
        if vector.as_splat().is_some() { vector } else { self.hidden(vector) }
    }

    fn addresses(&mut self, lanes: &[&Recurrence<'m>]) -> Value<'m> {
        let base = |start: &Linear<'m>| Linear { terms: start.terms.clone(), constant: 0 };
        let starts: Vec<_> = lanes.iter().map(|lane| (self.emit(&base(&lane.start)), lane.start.constant)).collect();
        Bundle::of(self.builder, &starts).words
    }

    /// The low and the high words of the steps.
    fn steps(&mut self, lanes: &[&Recurrence<'m>]) -> [Value<'m>; 2] {
        let (builder, module) = (self.builder, self.builder.module());
        let steps: Vec<_> = lanes.iter().map(|lane| self.emit(&lane.step)).collect();
        let low = |step| builder.resize(step, module.int_type(32), false);
        let high = |step: Value<'m>| match module.known_bits(step).0.leading_ones() >= 32 {
            true => builder.word(0),
            false => low(builder.binary(Opcode::LShr, step, step.ty().int(32))),
        };
        [self.operand(&map_runs(&steps, |&step| low(step))), self.operand(&map_runs(&steps, |&step| high(step)))]
    }

    fn wrapping(&self, lanes: &[&Recurrence<'m>]) -> Option<Wrapping<'m>> {
        let builder = self.builder;
        let mut wraps: Vec<_> = lanes.iter().map_while(|lane| lane.wrap.clone()).collect();
        let idle = Wrap { scale: 0, ..wraps.last()?.clone() };
        wraps.resize(lanes_for(wraps.len()), idle);
        // An index wraps on the same trip with the bits below such a step cleared, and then lands on zero.
        let even_step = |wrap: &Wrap<'m>| wrap.step.as_constant().filter(|step| step.is_power_of_two());
        let carry = if wraps.iter().all(|wrap| even_step(wrap).is_some()) { Carry::Zero } else { Carry::Below };
        let starts = map_runs(&wraps, |wrap| match (self.low_word(&wrap.start), carry, even_step(wrap)) {
            (start, Carry::Zero, Some(step @ 2..)) => {
                builder.binary(Opcode::And, start, builder.word(step.wrapping_neg() as i32))
            }
            (start, ..) => start,
        });
        let steps: Vec<_> = wraps.iter().map(|wrap| &wrap.step).collect();
        let steps = self.operand(&map_runs(&steps, |step| self.low_word(step)));
        Some(Wrapping {
            starts: self.vector(&starts),
            // InstCombine would compare the old indices with a constant, which costs a copy on the back edge.
            steps: if let Carry::Below = carry { self.hidden(steps) } else { steps },
            corrections: self.operand(&map_runs(&wraps, |wrap| builder.word(wrap.scale.wrapping_neg() as i32))),
            carry,
        })
    }
}

/// Maps `items`, with one call of `emit` for each run of equal ones.
fn map_runs<'m, T: PartialEq>(items: &[T], emit: impl Fn(&T) -> Value<'m>) -> Vec<Value<'m>> {
    items.chunk_by(T::eq).flat_map(|run| std::iter::repeat_n(emit(&run[0]), run.len())).collect()
}
