//! The algebra of GenX regions, free of LLVM.
#![forbid(unsafe_code)]

/// A two-dimensional selection of a vector's elements. Every field counts elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub lanes: u32,
    pub vstride: i32,
    pub width: u32,
    pub stride: i32,
    pub offset: i32,
}

impl Region {
    /// One row: `lanes` elements from `offset` on, `stride` apart.
    pub fn row(lanes: u32, stride: i32, offset: i32) -> Self {
        Self { lanes, vstride: 0, width: lanes, stride, offset }
    }

    /// The element that lane `k` selects.
    pub fn element(&self, k: u32) -> i64 {
        let (row, column) = (i64::from(k / self.width), i64::from(k % self.width));
        i64::from(self.offset) + row * i64::from(self.vstride) + column * i64::from(self.stride)
    }

    pub fn elements(&self) -> impl Iterator<Item = i64> {
        (0..self.lanes).map(|k| self.element(k))
    }
}
