//! Runs of neighbouring loads and stores, as the loops of real kernels have.

use super::addresses::Pointer;
use super::{Generator, IN_BYTES, Type};

impl Generator {
    /// Loads a few neighbours and stores a few, sometimes over what is still to be loaded.
    pub(super) fn sweep(&self) {
        self.spend();
        let ty = self.wide.with_int(self.any(&[64, 64, 32, 32, 16, 8]));
        let (size, count) = (ty.bytes().next_power_of_two(), self.range(1..=4));
        let counted = self.any_of(self.scope.borrow().loops.iter().cloned());
        let (trips, stride) = (counted.as_ref().map_or(1, |it| it.most_trips), self.any(&[count, count, 1, count + 1]));
        let span = (trips * stride + count + 1) * size;
        let target = self.reserve(span);
        let source = if span > IN_BYTES as u32 || self.percent(20) { target.clone() } else { self.buffer("%in") };

        let first = match &counted {
            Some(counted) => self.with(&format!("mul{}", self.any_flags()), &self.trip(counted), stride.into()),
            None => Type::int(self.any(&[32, 64])).splat(0),
        };
        let first = if self.percent(50) { self.resize(&first, 64, self.any_extension()) } else { first };
        let [source, target] = [source, target].map(|base| self.retyped(base, &ty.to_string()));
        let neighbour = |base: &Pointer, place: u32| {
            let index = if place == 0 {
                first.clone()
            } else {
                self.with(&format!("add{}", self.any_flags()), &first, place.into())
            };
            let index = if self.percent(70) { self.resize(&index, 64, self.any_extension()) } else { index };
            // An element of odd width is padded, so it steps by `size` all the same.
            base.clone().after(self.gep(base, index, true), size, span)
        };
        let mut places: Vec<_> =
            (0..count).map(|place| if self.percent(90) { place } else { self.range(0..=count) }).collect();
        places.rotate_left(self.any(&[0, 0, 0, self.range(0..count as usize)]));

        let load = |place| self.remember(self.load(ty, neighbour(&source, place)));
        let (shift, is_interleaved) = (self.any(&[0, 0, 1]), self.percent(40));
        let early: Vec<_> = places.iter().map(|&place| (!is_interleaved).then(|| load(place))).collect();
        for (place, early) in places.into_iter().zip(early) {
            let loaded = early.unwrap_or_else(|| load(place));
            let value = self.binary(self.any(&["add", "xor", "sub"]), &loaded, &self.operand(ty));
            self.store_at(&value, &neighbour(&target, place + shift));
        }
    }
}
