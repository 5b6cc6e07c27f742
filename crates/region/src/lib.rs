//! The algebra of GenX regions, free of LLVM.
//!
//! A region is only a short way to write a list of elements. Each operation here works out the list that it wants and
//! asks [`Region::from_fn`] whether one region selects it, so it is right by construction and misses nothing.
#![forbid(unsafe_code)]

mod hardware;
mod nest;
pub mod stock;

pub use hardware::Access;
pub use nest::{Overlap, Typed};
use std::{fmt, ops::RangeInclusive};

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

    /// The region whose lane `k` selects `element(k)`, if there is one. It has one row if that is enough.
    pub fn from_fn(lanes: u32, element: impl Fn(u32) -> i64) -> Option<Self> {
        let first = element(0);
        let stride = if lanes > 1 { element(1) - first } else { 1 };
        // A second row that carried on from the first would make the whole a single row, so the first break is the width.
        let width = (2..lanes).find(|&k| element(k) != first + i64::from(k) * stride).unwrap_or(lanes);
        let vstride = if width < lanes { element(width) - first } else { 0 };
        let [vstride, stride, offset] = [vstride, stride, first].map(|number| i32::try_from(number).ok());
        let region = Self { lanes, vstride: vstride?, width, stride: stride?, offset: offset? };
        (lanes.is_multiple_of(width) && (width..lanes).all(|k| region.element(k) == element(k))).then_some(region)
    }

    pub fn rows(&self) -> u32 {
        self.lanes / self.width
    }

    /// The spelling that [`Self::from_fn`] gives, so equal lists of elements compare equal.
    pub fn canonical(self) -> Self {
        let carries_on = i64::from(self.vstride) == i64::from(self.width) * i64::from(self.stride);
        match self {
            Self { lanes: 1, .. } => Self::row(1, 1, self.offset),
            Self { width: 1, .. } => Self::row(self.lanes, self.vstride, self.offset),
            _ if self.width == self.lanes || carries_on => Self::row(self.lanes, self.stride, self.offset),
            _ => self,
        }
    }

    /// The distance between neighbouring lanes, if it is the same for all.
    pub fn step(&self) -> Option<i32> {
        Some(self.canonical()).filter(|region| region.width == region.lanes).map(|region| region.stride)
    }

    /// Whether it selects all of a vector of `length`, in order.
    pub fn is_whole(&self, length: u32) -> bool {
        self.lanes == length && self.offset == 0 && self.step() == Some(1)
    }

    /// From the lowest element selected to the highest.
    pub fn span(&self) -> RangeInclusive<i64> {
        let across = i64::from(self.width - 1) * i64::from(self.stride);
        let down = i64::from(self.rows() - 1) * i64::from(self.vstride);
        let first = i64::from(self.offset);
        first + across.min(0) + down.min(0)..=first + across.max(0) + down.max(0)
    }

    /// Whether each lane selects a higher element than the lane before.
    fn ascends(&self) -> bool {
        let Self { width, stride, vstride, .. } = *self;
        (width == 1 || stride > 0)
            && (width == self.lanes || i64::from(vstride) > i64::from(width - 1) * i64::from(stride))
    }

    /// Whether two lanes select the same element. A write like that has no defined result.
    pub fn repeats(&self) -> bool {
        !self.ascends() && {
            let mut elements: Vec<_> = self.elements().collect();
            elements.sort_unstable();
            elements.windows(2).any(|pair| pair[0] == pair[1])
        }
    }

    /// A lane that selects `element`.
    pub fn lane_of(&self, element: i64) -> Option<u32> {
        let (first, rows) = (element - i64::from(self.offset), self.rows());
        let in_row = |row: u32| {
            let distance = i32::try_from(first - i64::from(row) * i64::from(self.vstride)).ok()?;
            let column = distance.checked_div(self.stride).unwrap_or(0);
            let hits =
                column * self.stride == distance && u32::try_from(column).is_ok_and(|column| column < self.width);
            hits.then(|| row * self.width + column as u32)
        };
        if rows > 1 && self.ascends() {
            return Some(u32::try_from(first).ok()? / self.vstride as u32).filter(|&row| row < rows).and_then(in_row);
        }
        (0..rows).find_map(in_row)
    }
}

/// As in Gen assembly: `8 lanes at 3<4;2,1>` has offset 3, vstride 4, width 2 and stride 1.
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { lanes, vstride, width, stride, offset } = self;
        write!(f, "{lanes} lane{} at {offset}<{vstride};{width},{stride}>", if *lanes == 1 { "" } else { "s" })
    }
}
