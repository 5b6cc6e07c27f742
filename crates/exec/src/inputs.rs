//! Made-up arguments.

use crate::interface::{Parameter, Role};
use crate::launch::{Argument, Image};
use crate::slot::Scalar;
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use std::cell::{Ref, RefCell};
use std::rc::Rc;

/// What made-up data is like.
#[derive(Clone, Copy, Debug)]
enum Style {
    Uniform,
    /// Edge values, but no zero word, so that most divisions are defined.
    NonzeroEdges,
    Edges,
    /// Small 32-bit numbers, which serve as indices and counts.
    Small,
    /// A few extreme words, so that they often meet.
    Extremes,
    /// This word everywhere.
    Filled(u64),
}

const STYLES: [Style; 12] = {
    use Style::*;
    [
        Edges,
        Uniform,
        NonzeroEdges,
        Extremes,
        Small,
        Edges,
        NonzeroEdges,
        Edges,
        Uniform,
        Filled(0),
        Filled(!0),
        Extremes,
    ]
};

const MADE_UP_ROW_BYTES: usize = 256;

/// An argument for the run numbered `trial`.
pub fn make_up(parameter: &Parameter, trial: u32, buffer_bytes: usize, random: &mut SmallRng) -> Argument {
    let style = STYLES[trial as usize % STYLES.len()];
    match parameter.role {
        Role::Value => {
            // A scalar is often a count or an offset, so it is small in two runs out of three.
            let is_small = parameter.lanes == 1 && trial % 3 != 2;
            let mut lane = || number(parameter.scalar, is_small, style, random).to_le_bytes().into_iter().cycle();
            Argument::Value((0..parameter.lanes).flat_map(|_| lane().take(parameter.scalar.bytes())).collect())
        }
        Role::Address | Role::Surface => Argument::MadeUp(Stream::new(buffer_bytes, style, random), None),
        Role::Image => {
            let rows = buffer_bytes.div_ceil(MADE_UP_ROW_BYTES).max(1);
            let image = Image { row_bytes: MADE_UP_ROW_BYTES, rows, pixel_bytes: 1 };
            Argument::MadeUp(Stream::new(rows * MADE_UP_ROW_BYTES, style, random), Some(image))
        }
    }
}

fn number(scalar: Scalar, is_small: bool, style: Style, random: &mut SmallRng) -> u64 {
    match (scalar.is_float, scalar.bits) {
        (true, 32) => (float(random) as f32).to_bits().into(),
        (true, 64) => float(random).to_bits(),
        (false, _) if is_small => random.random_range(1..=8),
        _ => word(style, &[], random),
    }
}

/// The bytes of a buffer, made up only as far as some run has reached. Most kernels touch little of theirs.
#[derive(Clone, Debug)]
pub struct Stream {
    pub(crate) length: usize,
    style: Style,
    made: Rc<RefCell<(Vec<Word>, SmallRng)>>,
}

type Word = [u8; 8];

impl Stream {
    fn new(length: usize, style: Style, random: &mut SmallRng) -> Self {
        Self { length, style, made: Rc::new(RefCell::new((Vec::new(), SmallRng::from_rng(random)))) }
    }

    /// All that has been made up so far, which is at least the first `wanted` bytes.
    pub(crate) fn prefix(&self, wanted: usize) -> Ref<'_, [u8]> {
        {
            let (words, random) = &mut *self.made.borrow_mut();
            while words.len() * size_of::<Word>() < wanted {
                words.push(word(self.style, words, random).to_le_bytes());
            }
        }
        Ref::map(self.made.borrow(), |(words, _)| &words.as_flattened()[..size_of_val(&words[..]).min(self.length)])
    }

    /// Adds to a run's copy what it lacks of [`Self::prefix`].
    pub(crate) fn extend(&self, bytes: &mut Vec<u8>, marks: &mut Vec<u8>, wanted: usize) {
        bytes.extend_from_slice(&self.prefix(wanted)[bytes.len()..]);
        marks.resize(bytes.len(), 0);
    }
}

fn word(style: Style, earlier: &[Word], random: &mut SmallRng) -> u64 {
    match style {
        Style::Filled(word) => word,
        Style::Extremes => [0, 1, !0, 1 << 63, !0 >> 1, 1 << 32, !0 >> 32, 1 << 31][random.random_range(0..8)],
        Style::Uniform => random.random(),
        Style::Small => random.random::<u64>() & 0x3f_0000_003f,
        Style::Edges => edge(earlier, random),
        Style::NonzeroEdges => edge(earlier, random).max(1),
    }
}

fn edge(earlier: &[Word], random: &mut SmallRng) -> u64 {
    const HALVES: [u64; 10] =
        [0, 0, 1, 0xffff, 0x10000, 0x7fff_ffff, 0x8000_0000, 0xffff_fffe, 0xffff_ffff, 0xffff_ffff];
    let (bits, place, nudge) = (random.random::<u64>(), random.random_range(0..64), random.random_range(-1..=1));
    let mut half = || HALVES.choose(random).copied().unwrap_or(0);
    let halves = half() << 32 | half();
    match random.random_range(0..16) {
        0..3 => halves,
        3 => halves & 0xffff_ffff | bits << 32,
        4 => halves << 32 | bits >> 32,
        5 => bits >> place,
        6 => (bits as i64 >> place) as u64,
        7 => (1_u64 << place).wrapping_add_signed(nudge),
        8 => (u64::MAX << place).wrapping_add_signed(nudge),
        9 => bits % 67,
        // At or beside the middle of two halves, floats or doubles.
        10 | 15 => {
            let spare = [52, 39, 39, 10][bits as usize % 4];
            let middle = ((bits | 1 << 63) >> spare | 1) << spare;
            (middle >> if bits & 4 == 0 { place % 4 } else { place.min(spare) }).wrapping_add_signed(nudge)
        }
        // The same lane of a vector a little earlier, so that comparisons see equal and nearly equal operands.
        11 | 12 if let Some(index) = earlier.len().checked_sub(1 << (place % 6)) => {
            u64::from_le_bytes(earlier[index]).wrapping_add_signed(nudge << (bits & 32))
        }
        13 => float(random).to_bits(),
        14 => u64::from((float(random) as f32).to_bits()) << 32 | u64::from((float(random) as f32).to_bits()),
        _ => bits,
    }
}

/// Mostly in or near the range of 64-bit integers.
fn float(random: &mut SmallRng) -> f64 {
    const EDGES: [f64; 8] =
        [0.0, 0.5, 1.0, 4294967296.0, 9223372036854775808.0, 18446744073709551616.0, f64::INFINITY, f64::NAN];
    let magnitude = match random.random_range(0..4) {
        0 => EDGES.choose(random).copied().unwrap_or(0.0),
        _ => random.random_range(1.0..2.0) * 2_f64.powi(random.random_range(-2..66)),
    };
    if random.random_ratio(1, 3) { -magnitude } else { magnitude }
}
