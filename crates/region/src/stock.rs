//! What the region collapsing in Intel's stock driver (IGC 1.0.12504) does with the regions that we hand it.

use crate::{Region, Typed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Leaves,
    Merges,
    /// It makes one region that selects the wrong elements.
    Miscompiles,
}

/// The driver's treatment of `inner` nested in `outer`. Across a bitcast it may work in either element size, and this is
/// the worse outcome of the two.
pub fn nest(outer: Typed, inner: Typed) -> Verdict {
    let in_size = |bytes| match (retype(outer, bytes), retype(inner, bytes)) {
        (Some(_), Some(_)) if misaligns(outer, bytes) || misaligns(inner, bytes) => Verdict::Miscompiles,
        (Some(outer), Some(inner)) => same_size(outer.region.canonical(), inner.region.canonical()),
        _ => Verdict::Leaves,
    };
    in_size(inner.bytes).max(in_size(outer.bytes))
}

fn same_size(outer: Region, inner: Region) -> Verdict {
    let width = i64::from(outer.width);
    let row = |k| inner.element(k) / width;
    if outer.rows() == 1 {
        return Verdict::Merges;
    }
    if row(0) == row(inner.width - 1) && (inner.rows() == 1 || i64::from(inner.vstride) % width == 0) {
        return Verdict::Merges;
    }
    if inner.rows() > 1 || inner.stride < 0 {
        return Verdict::Leaves;
    }
    let (half, last, stride) = (inner.lanes / 2, inner.lanes - 1, i64::from(inner.stride));
    if inner.lanes.is_multiple_of(2) && row(0) == row(half - 1) && row(half) == row(last) && row(last) == row(0) + 1 {
        return Verdict::Merges;
    }
    // A run as long as some number of outer rows is taken for whole rows, even when it starts in the middle of one.
    match width % stride == 0 && i64::from(inner.lanes) * stride % width == 0 {
        true if i64::from(inner.offset) % width < stride => Verdict::Merges,
        true => Verdict::Miscompiles,
        false => Verdict::Leaves,
    }
}

/// The region that the driver makes when it moves a bitcast through `typed`.
pub fn retype(typed: Typed, bytes: u32) -> Option<Typed> {
    let Region { lanes, vstride, width, stride, offset } = typed.region.canonical();
    let region = if bytes == typed.bytes {
        typed.region
    } else if bytes > typed.bytes {
        let ratio = bytes / typed.bytes;
        if stride != 1 || !width.is_multiple_of(ratio) || vstride % ratio as i32 != 0 {
            return None;
        }
        let (lanes, vstride, offset) = (lanes / ratio, vstride / ratio as i32, offset / ratio as i32);
        match width / ratio {
            1 => Region::row(lanes, vstride, offset),
            width => Region { lanes, vstride, width, stride, offset },
        }
    } else {
        let ratio = typed.bytes / bytes;
        let (vstride, width) = match (stride == 1 || width == 1, width == lanes) {
            (true, _) => (vstride, width),
            (false, true) => (stride, 1),
            (false, false) => return None,
        };
        let (vstride, offset) = (vstride.checked_mul(ratio as i32)?, offset * ratio as i32);
        Region { lanes: lanes * ratio, vstride, width: width * ratio, stride: 1, offset }
    };
    Some(Typed { region, bytes })
}

/// Whether the driver would widen the elements of `typed` to `bytes` although it starts in the middle of one.
pub fn misaligns(typed: Typed, bytes: u32) -> bool {
    typed.region.offset * typed.bytes as i32 % bytes as i32 != 0 && retype(typed, bytes).is_some()
}

/// Whether the driver may take these constant row offsets for a direct region. It looks for runs with one step, and
/// checks neither the last run nor the width of a row.
pub fn may_make_direct(offsets: &[i64]) -> bool {
    let run = |from: usize| {
        let rest = offsets.get(from..)?;
        let step = rest.get(1)? - rest[0];
        Some((rest.windows(2).position(|pair| pair[1] - pair[0] != step)? + 1, step))
    };
    run(0).is_none_or(|first| run(first.0).is_none_or(|second| second == first))
}

/// Whether the driver drops the write `earlier` although `later` covers only its first rows. It compares all but their
/// lengths.
pub fn takes_for_overwritten(earlier: Typed, later: Typed) -> bool {
    let bytes = earlier.bytes.min(later.bytes);
    let [earlier, later] = [earlier, later].map(|typed| retype(typed, bytes).map(|typed| typed.region));
    earlier.zip(later).is_some_and(|(earlier, later)| {
        earlier.lanes > later.lanes && Region { lanes: later.lanes, ..earlier } == later
    })
}
