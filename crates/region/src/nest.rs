//! One region seen through another, perhaps across a bitcast.

use crate::Region;

/// A region of elements that are `bytes` wide: 1, 2, 4 or 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typed {
    pub region: Region,
    pub bytes: u32,
}

/// How much of one region lies in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    None,
    /// All of it. It holds these lanes of the other, if one region can say which.
    All(Option<Typed>),
    Part,
}

impl Region {
    /// The one region that selects what `inner` selects from the lanes of this one.
    pub fn compose(&self, inner: Self) -> Option<Self> {
        let Some(step) = self.step() else {
            return Self::from_fn(inner.lanes, |k| self.element(inner.element(k) as u32));
        };
        let inner = inner.canonical();
        let (vstride, stride) = (inner.vstride.checked_mul(step)?, inner.stride.checked_mul(step)?);
        let offset = inner.offset.checked_mul(step)?.checked_add(self.offset)?;
        Some(Self { vstride, stride, offset, ..inner }.canonical())
    }
}

impl Typed {
    /// The length of the selection in units of `bytes`, which is no wider than an element.
    fn units(&self, bytes: u32) -> u32 {
        self.region.lanes * (self.bytes / bytes)
    }

    /// Where unit `k` of the selection lies in the vector.
    fn unit(&self, bytes: u32, k: u32) -> i64 {
        let shift = self.bytes.ilog2() - bytes.ilog2();
        (self.region.element(k >> shift) << shift) + i64::from(k & ((1 << shift) - 1))
    }

    /// The same bytes as a region of elements of another size.
    pub fn retype(&self, bytes: u32) -> Option<Self> {
        if bytes <= self.bytes {
            let region = match bytes == self.bytes {
                true => self.region,
                false => Region::from_fn(self.units(bytes), |k| self.unit(bytes, k))?,
            };
            return Some(Self { region, bytes });
        }
        let ratio = bytes / self.bytes;
        let Region { lanes, vstride, width, stride, offset } = self.region.canonical();
        let aligned = width.is_multiple_of(ratio) && vstride % ratio as i32 == 0 && offset % ratio as i32 == 0;
        (stride == 1 && aligned).then(|| {
            let [vstride, offset] = [vstride, offset].map(|number| number / ratio as i32);
            let region = Region { lanes: lanes / ratio, vstride, width: width / ratio, stride, offset };
            Self { region: region.canonical(), bytes }
        })
    }

    /// [`Region::compose`] across a bitcast. The result has the narrower of the two element sizes.
    pub fn compose(&self, inner: Self) -> Option<Self> {
        let bytes = self.bytes.min(inner.bytes);
        let region = match self.bytes == inner.bytes {
            true => self.region.compose(inner.region),
            false => Region::from_fn(inner.units(bytes), |k| self.unit(bytes, inner.unit(bytes, k) as u32)),
        };
        Some(Self { region: region?, bytes })
    }

    /// How much of this lies in `other`, a region of the same vector that repeats no element. Lanes are given in the
    /// narrower of the two element sizes.
    pub fn overlap(&self, other: Self) -> Overlap {
        let [mine, theirs] = [self, &other].map(|typed| {
            let (span, bytes) = (typed.region.span(), i64::from(typed.bytes));
            span.start() * bytes..(span.end() + 1) * bytes
        });
        if mine.end <= theirs.start || theirs.end <= mine.start {
            return Overlap::None;
        }
        let bytes = self.bytes.min(other.bytes);
        let shift = other.bytes.ilog2() - bytes.ilog2();
        let place = |k| {
            let unit = self.unit(bytes, k);
            other.region.lane_of(unit >> shift).map(|lane| (i64::from(lane) << shift) + (unit & ((1 << shift) - 1)))
        };
        let inside = place(0).is_some();
        // The last unit is the likeliest to differ from the first.
        if (1..self.units(bytes)).rev().any(|k| place(k).is_some() != inside) {
            return Overlap::Part;
        }
        if !inside {
            return Overlap::None;
        }
        let region = Region::from_fn(self.units(bytes), |k| place(k).expect("every unit is inside"));
        Overlap::All(region.map(|region| Self { region, bytes }))
    }
}
