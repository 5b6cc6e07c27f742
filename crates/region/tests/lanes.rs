//! Each operation on regions, against the plain list of elements that it stands for.

use genx_region::stock::{self, Verdict};
use genx_region::{Access, Overlap, Region, Typed};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

fn for_seeds(check: impl Fn(&mut SmallRng)) {
    (0..5000).for_each(|seed| check(&mut SmallRng::seed_from_u64(seed)));
}

/// Any region of a vector of `length`.
fn region(rng: &mut SmallRng, length: u32) -> Region {
    loop {
        let (rows, width) = (rng.random_range(1..=4), rng.random_range(1..=6));
        let stride = if rng.random() { 1 } else { rng.random_range(-2..=4) };
        let (vstride, offset) = (rng.random_range(-8..=12), rng.random_range(0..length as i32));
        let region = Region { lanes: rows * width, vstride, width, stride, offset };
        if region.elements().all(|element| (0..length.into()).contains(&element)) {
            return region;
        }
    }
}

fn typed(rng: &mut SmallRng, total_bytes: u32) -> Typed {
    let bytes = (1 << rng.random_range(0..4)).min(1 << total_bytes.trailing_zeros());
    Typed { region: region(rng, total_bytes / bytes), bytes }
}

/// The selection in units of `unit` bytes.
fn list(typed: Typed, unit: u32) -> Vec<i64> {
    let ratio = i64::from(typed.bytes / unit);
    typed.region.elements().flat_map(|element| element * ratio..(element + 1) * ratio).collect()
}

/// Tries every width.
fn is_a_region(elements: &[i64]) -> bool {
    let step = |distance: usize| elements.get(distance).map_or(0, |element| element - elements[0]);
    (1..=elements.len()).filter(|&width| elements.len().is_multiple_of(width)).any(|width| {
        let expected = |k: usize| elements[0] + (k / width) as i64 * step(width) + (k % width) as i64 * step(1);
        elements.iter().enumerate().all(|(k, &element)| element == expected(k))
    })
}

#[test]
fn questions_about_one_region() {
    for_seeds(|rng| {
        let region = region(rng, 48);
        let elements: Vec<_> = region.elements().collect();
        assert_eq!(Region::from_fn(region.lanes, |k| elements[k as usize]), Some(region.canonical()), "{region}");
        assert!(region.canonical().elements().eq(region.elements()), "{region}");
        assert_eq!(region.span(), *elements.iter().min().unwrap()..=*elements.iter().max().unwrap(), "{region}");
        assert_eq!(region.repeats(), (1..elements.len()).any(|k| elements[..k].contains(&elements[k])), "{region}");
        for element in -2..50 {
            let found = region.lane_of(element).map(|lane| elements[lane as usize]);
            assert_eq!(found, elements.contains(&element).then_some(element), "{region}");
        }
    });
}

#[test]
fn composing_is_exact_and_misses_nothing() {
    for_seeds(|rng| {
        let outer = typed(rng, 128);
        let inner = typed(rng, outer.region.lanes * outer.bytes);
        let unit = outer.bytes.min(inner.bytes);
        let around = list(outer, unit);
        let wanted: Vec<_> = list(inner, unit).into_iter().map(|lane| around[lane as usize]).collect();
        let composed = outer.compose(inner).map(|composed| list(composed, unit));
        assert_eq!(composed, is_a_region(&wanted).then_some(wanted), "{outer:?} {inner:?}");
    });
}

#[test]
fn retyping_keeps_the_bytes() {
    for_seeds(|rng| {
        let (before, bytes) = (typed(rng, 128), 1 << rng.random_range(0..4));
        match before.retype(bytes) {
            Some(after) => assert_eq!((after.bytes, list(after, 1)), (bytes, list(before, 1)), "{before:?}"),
            None => assert!(bytes > before.bytes || !is_a_region(&list(before, bytes)), "{before:?}"),
        }
    });
}

#[test]
fn overlap_finds_the_lanes() {
    for_seeds(|rng| {
        let (read, written) = (typed(rng, 32), typed(rng, 32));
        if written.region.repeats() {
            return;
        }
        let unit = read.bytes.min(written.bytes);
        let held = list(written, unit);
        let place = |unit: &i64| held.iter().position(|other| other == unit).map(|lane| lane as i64);
        let (wanted, found) = (list(read, unit), list(read, unit).iter().filter_map(place).collect::<Vec<_>>());
        match read.overlap(written) {
            Overlap::None => assert!(found.is_empty()),
            Overlap::Part => assert!(!found.is_empty() && found.len() < wanted.len()),
            Overlap::All(lanes) => {
                assert_eq!(found.len(), wanted.len());
                assert_eq!(lanes.map(|lanes| list(lanes, unit)), is_a_region(&found).then_some(found));
            }
        }
    });
}

#[test]
fn the_driver_is_said_to_merge_only_what_is_one_region() {
    let words = |region| Typed { region, bytes: 4 };
    let outer = words(Region { lanes: 8, vstride: 4, width: 2, stride: 1, offset: 0 });
    assert_eq!(stock::nest(outer, words(Region::row(4, 1, 2))), Verdict::Merges);
    assert_eq!(stock::nest(outer, words(Region::row(4, 1, 1))), Verdict::Miscompiles);
    for_seeds(|rng| {
        let outer = region(rng, 64);
        let inner = region(rng, outer.lanes);
        if stock::nest(words(outer), words(inner)) == Verdict::Merges {
            assert!(outer.compose(inner).is_some(), "{outer} {inner}");
        }
    });
}

#[test]
fn slots_count_the_pieces() {
    let slots = |region, access| Typed { region, bytes: 4 }.slots(access);
    let pairs = Region { lanes: 8, vstride: 4, width: 2, stride: 1, offset: 0 };
    assert_eq!(slots(Region::row(16, 1, 0), Access::Read), 2);
    assert_eq!(slots(Region::row(8, 2, 1), Access::Write), 1);
    assert_eq!(slots(Region::row(4, 3, 0), Access::Read), 4);
    assert_eq!((slots(pairs, Access::Read), slots(pairs, Access::Write)), (1, 4));
}
