//! What a kernel is launched with.

use crate::inputs::Stream;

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
    /// A buffer that a comparison makes up.
    MadeUp(Stream, Option<Image>),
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
