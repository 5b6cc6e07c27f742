//! What a kernel is launched with, and how to make that up.

use crate::interface::{Parameter, Role};
use crate::slot::Scalar;
use rand::{Rng, rngs::SmallRng, seq::IndexedRandom};

/// The shape of a 2D surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    pub row_bytes: usize,
    pub rows: usize,
    pub pixel_bytes: usize,
}

#[derive(Clone, Debug)]
pub struct Buffer {
    pub bytes: Vec<u8>,
    /// Without one, it is a single row of bytes.
    pub image: Option<Image>,
}

#[derive(Clone, Debug)]
pub enum Argument {
    /// The bytes of each lane, low byte first.
    Value(Vec<u8>),
    Buffer(Buffer),
}

/// How many groups there are, and how many threads in each, along x, y and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub groups: [u32; 3],
    pub threads: [u32; 3],
}

impl Default for Grid {
    fn default() -> Self {
        Self { groups: [1; 3], threads: [1; 3] }
    }
}

#[derive(Clone, Debug)]
pub struct Launch {
    /// One for each of the kernel's parameters.
    pub arguments: Vec<Argument>,
    pub grid: Grid,
    /// About how many instructions a thread may run.
    pub max_steps: u64,
    /// Decides where buffers lie, what undefined values hold and how approximate operations err. With 0, buffers start
    /// at round addresses and nothing errs.
    pub noise: u64,
}

/// What made-up data is like.
#[derive(Clone, Copy, PartialEq, Eq)]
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
        Role::Address | Role::Surface => {
            Argument::Buffer(Buffer { bytes: data(buffer_bytes, style, random), image: None })
        }
        Role::Image => {
            let rows = buffer_bytes.div_ceil(MADE_UP_ROW_BYTES).max(1);
            let image = Image { row_bytes: MADE_UP_ROW_BYTES, rows, pixel_bytes: 1 };
            Argument::Buffer(Buffer { bytes: data(rows * MADE_UP_ROW_BYTES, style, random), image: Some(image) })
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

fn data(length: usize, style: Style, random: &mut SmallRng) -> Vec<u8> {
    let mut words = Vec::with_capacity(length / 8 + 1);
    while words.len() * 8 < length {
        words.push(word(style, &words, random));
    }
    let mut bytes = words.into_iter().map(u64::to_le_bytes).collect::<Vec<_>>().into_flattened();
    bytes.truncate(length);
    bytes
}

fn word(style: Style, earlier: &[u64], random: &mut SmallRng) -> u64 {
    match style {
        Style::Filled(word) => word,
        Style::Extremes => [0, 1, !0, 1 << 63, !0 >> 1, 1 << 32, !0 >> 32, 1 << 31][random.random_range(0..8)],
        Style::Uniform => random.random(),
        Style::Small => random.random::<u64>() & 0x3f_0000_003f,
        Style::Edges => edge(earlier, random),
        Style::NonzeroEdges => edge(earlier, random).max(1),
    }
}

fn edge(earlier: &[u64], random: &mut SmallRng) -> u64 {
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
            earlier[index].wrapping_add_signed(nudge << (bits & 32))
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
