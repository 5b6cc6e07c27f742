//! Gives the accesses that stride through memory running addresses, which one vector phi carries round the loop.

use crate::Editor;
use crate::access::Access;
use crate::bundle::{Bundle, Carry, MOST_LANES, padded};
use crate::linear::{Linear, Terms};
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
        let block = access.instruction.block()?;
        let (index, _, &cycle) = loops.get_full(&editor.cfg.loop_of(block)?)?;
        let (streams, always) = (&mut found[index], editor.cfg.dominates(block, cycle.latch));
        // An access that may be rare is not worth a bundle of its own.
        let has_room = streams.len() < MOST_STREAMS && (always || !streams.len().is_multiple_of(MOST_LANES));
        let recurrence = has_room.then(|| Solver { editor, cycle }.solve(access.address()))??;
        let users = (recurrence.step.as_constant() != Some(0)).then(|| streams.entry(recurrence).or_default())?;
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
    let lanes = padded(streams.to_vec());
    let recurrences: Vec<_> = lanes.iter().map(|&(recurrence, _)| recurrence).collect();
    builder.before(cycle.entry_branch());
    let mut setup = Setup { builder, words: vec![module.int_type(32).undef(); 2 * lanes.len()], sums: Vec::new() };
    let [low, high] = setup.steps(&recurrences);
    let wrapping = setup.wrapping(&recurrences);
    let first = setup.finish(&recurrences);

    builder.before(cycle.header.first().expect("a block is never empty"));
    let phi = builder.phi(first.ty()).named("addresses");
    let mut bundle = Bundle::new(builder, phi);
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
    let carry = if lanes.iter().all(lands_on_zero) { Carry::Zero } else { Carry::Below };
    bundle.advance(low.read(&bundle), high.read(&bundle), carry);
    if let Some(Wrapping { indices, steps, corrections, carry }) = wrapping {
        let wrapped = bundle.add_carrying(indices, steps.read(&bundle), carry);
        bundle.add_to_high_words(wrapped, corrections.read(&bundle));
    }
    module.add_incoming(phi, first, cycle.entry);
    module.add_incoming(phi, bundle.words, cycle.latch);
}

/// A word for each lane, which does not change in the loop.
#[derive(Clone, Copy)]
enum Operand<'m> {
    Immediate(Value<'m>),
    /// It rides in the phi: the driver would build any other constant again on each trip.
    Carried(Region),
}

impl<'m> Operand<'m> {
    fn read(self, bundle: &Bundle<'_, 'm>) -> Value<'m> {
        match self {
            Self::Immediate(splat) => splat,
            Self::Carried(region) => bundle.read(region),
        }
    }
}

/// The 32-bit indices of the first lanes, and what to add to a high word when its index wraps.
struct Wrapping<'m> {
    indices: Region,
    steps: Operand<'m>,
    corrections: Operand<'m>,
    carry: Carry,
}

/// Lays out the phi, and computes its first value.
struct Setup<'a, 'm> {
    builder: &'a Builder<'m>,
    words: Vec<Value<'m>>,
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

    fn carry(&mut self, words: Vec<Value<'m>>) -> Region {
        let region = Region::row(words.len() as u32, 1, self.words.len() as i32);
        self.words.extend(words);
        region
    }

    fn operand(&mut self, words: Vec<Value<'m>>) -> Operand<'m> {
        match words.iter().all(|&word| word.is_constant() && word == words[0]) {
            true => Operand::Immediate(Value::const_vector(&words)),
            false => Operand::Carried(self.carry(words)),
        }
    }

    /// The low and the high words of the steps.
    fn steps(&mut self, lanes: &[&Recurrence<'m>]) -> [Operand<'m>; 2] {
        let (builder, module) = (self.builder, self.builder.module());
        let steps: Vec<_> = lanes.iter().map(|lane| self.emit(&lane.step)).collect();
        let low = |step| builder.resize(step, module.int_type(32), false);
        let high = |step: Value<'m>| match module.known_bits(step).0.leading_ones() >= 32 {
            true => builder.word(0),
            false => low(builder.binary(Opcode::LShr, step, step.ty().int(32))),
        };
        let halves = [steps.iter().copied().map(low).collect(), steps.iter().copied().map(high).collect()];
        halves.map(|words| self.operand(words))
    }

    fn wrapping(&mut self, lanes: &[&Recurrence<'m>]) -> Option<Wrapping<'m>> {
        let mut wraps: Vec<_> = lanes.iter().map_while(|lane| lane.wrap.clone()).collect();
        let idle = Wrap { scale: 0, ..wraps.first()?.clone() };
        wraps.resize(wraps.len().next_power_of_two(), idle);
        // An index wraps on the same trip with the bits below such a step cleared.
        let aligned = |wrap: &Wrap<'m>| {
            let step = wrap.step.as_constant().filter(|step| step.is_power_of_two())?;
            let (start, mask) = (self.low_word(&wrap.start), self.builder.word(step.wrapping_neg() as i32));
            Some(if step == 1 { start } else { self.builder.binary(Opcode::And, start, mask) })
        };
        let (starts, carry) = match wraps.iter().map(aligned).collect() {
            Some(starts) => (starts, Carry::Zero),
            None => (wraps.iter().map(|wrap| self.low_word(&wrap.start)).collect(), Carry::Below),
        };
        let steps = wraps.iter().map(|wrap| self.low_word(&wrap.step)).collect();
        let corrections = wraps.iter().map(|wrap| self.builder.word(wrap.scale.wrapping_neg() as i32)).collect();
        let indices = self.carry(starts);
        Some(Wrapping { indices, steps: self.operand(steps), corrections: self.operand(corrections), carry })
    }

    fn finish(mut self, lanes: &[&Recurrence<'m>]) -> Value<'m> {
        let base = |terms: &Terms<'m>| Linear { terms: terms.clone(), constant: 0 };
        let starts: Vec<_> =
            lanes.iter().map(|lane| (self.emit(&base(&lane.start.terms)), lane.start.constant)).collect();
        let constant = |&word: &Value<'m>| if word.as_int().is_some() { word } else { word.ty().undef() };
        let constants: Vec<_> = self.words.iter().map(constant).collect();
        let mut bundle = Bundle::new(self.builder, Value::const_vector(&constants));
        for (offset, (&word, constant)) in (0..).zip(self.words.iter().zip(constants)) {
            if word != constant {
                bundle.write(Region::row(1, 1, offset), word);
            }
        }
        bundle.fill(&starts);
        bundle.words
    }
}
