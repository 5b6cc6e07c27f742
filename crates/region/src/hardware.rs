//! What a region costs on the GPU.

use crate::{Region, Typed};

/// Whether a region is an instruction's source or its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// The smallest register of any target. What fits these also fits larger ones.
const REGISTER_BYTES: i64 = 32;
const MOST_LANES: u32 = 32;

impl Typed {
    /// An estimate of the issue slots that an instruction with this operand takes, once the back end has split it into
    /// pieces that the hardware can address.
    pub fn slots(&self, access: Access) -> u32 {
        let region = self.region.canonical();
        let (mut lane, mut slots) = (0, 0);
        while lane < region.lanes {
            let mut size = (region.lanes - lane).min(MOST_LANES).isolate_highest_one();
            while size > 1 && !piece(region, lane, size).is_some_and(|piece| self.is_legal(piece, access)) {
                size /= 2;
            }
            lane += size;
            slots += (size * self.bytes).div_ceil(REGISTER_BYTES as u32);
        }
        slots
    }

    /// An operand has strides that the encoding can hold, and lies in one register or evenly in two.
    fn is_legal(&self, piece: Region, access: Access) -> bool {
        let register = |k| (piece.element(k) * i64::from(self.bytes)).div_euclid(REGISTER_BYTES);
        let encodes = |stride: i32, most| stride == 0 || (1..=most).contains(&stride) && stride.count_ones() == 1;
        let strides_fit = match (access, piece.rows()) {
            (Access::Write, rows) => rows == 1 && encodes(piece.stride, 4),
            (Access::Read, 1) => encodes(piece.stride, 32),
            (Access::Read, _) => piece.width <= 16 && encodes(piece.stride, 4) && encodes(piece.vstride, 32),
        };
        let (half, last) = (piece.lanes / 2, piece.lanes - 1);
        strides_fit
            && register(0) == register(half - 1)
            && register(half) == register(last)
            && register(last) - register(0) <= 1
    }
}

/// `size` lanes from `lane` on, if they are part of a row or whole rows.
fn piece(region: Region, lane: u32, size: u32) -> Option<Region> {
    let (column, offset) = (lane % region.width, region.element(lane) as i32);
    if column + size <= region.width {
        return Some(Region::row(size, region.stride, offset));
    }
    (column == 0 && size.is_multiple_of(region.width)).then_some(Region { lanes: size, offset, ..region })
}
