//! Region reads and writes: direct, indirect and masked, in one and two dimensions.

use super::{Generator, Type, Value};
use std::collections::BTreeSet;

const MAX_WHOLE_LANES: i64 = 96;

#[derive(Clone, Copy)]
pub struct Region {
    lanes: u32,
    vstride: i64,
    width: i64,
    stride: i64,
    /// In elements.
    offset: i64,
}

impl Region {
    fn elements(self) -> impl Iterator<Item = i64> {
        (0..self.lanes.into())
            .map(move |k: i64| self.offset + k / self.width * self.vstride + k % self.width * self.stride)
    }

    fn end(self) -> i64 {
        self.elements().max().unwrap_or(0) + 1
    }

    fn has_repeats(self) -> bool {
        self.elements().collect::<BTreeSet<_>>().len() < self.lanes as usize
    }
}

impl Generator {
    pub(super) fn region(&self, ty: Type) -> Value {
        match self.range(0..20) {
            0 if ty.bits() == 64 && !ty.scalar.is_float => self.through_register(ty),
            1..8 if ty.lanes.is_some() => self.write(&self.old_value(ty), 1),
            8 | 9 if ty.lanes.is_some() => self.update(ty),
            _ => {
                let reused = self.any_of(
                    self.regions
                        .borrow()
                        .iter()
                        .copied()
                        .filter(|(whole, region)| whole.scalar == ty.scalar && region.lanes == ty.count()),
                );
                let (whole, region) = reused.filter(|_| self.percent(50)).unwrap_or_else(|| self.whole_around(ty));
                self.read(ty, &self.variable(whole), region)
            }
        }
    }

    /// A region that starts at the first element that it can, and ends within `room`.
    fn shape(&self, lanes: u32, room: i64, is_written: bool) -> Region {
        let count = i64::from(lanes);
        let candidates = (0..8).map(|_| {
            let divisor = self.any_of((1..=count).filter(|width| count % width == 0)).unwrap_or(count);
            let (width, stride) = (self.any(&[count, divisor, divisor]), self.any(&[1, 1, 1, 1, 2, 2, 0, 3, 4, -1]));
            let vstride = self.any(&[0, 1, width * stride, width * stride + self.range(0..4), 2 * width, 4, 8, -width]);
            let region = Region { lanes, vstride, width, stride, offset: 0 };
            Region { offset: -region.elements().min().unwrap_or(0), ..region }
        });
        let contiguous = Region { lanes, vstride: 0, width: count, stride: 1, offset: 0 };
        { candidates }
            .find(|region| region.end() <= room && !(is_written && region.has_repeats()))
            .unwrap_or(contiguous)
    }

    fn within(&self, whole: Type, lanes: u32, is_written: bool) -> Region {
        let room = i64::from(whole.count());
        let region = self.shape(lanes, room, is_written);
        let spare = room - region.end();
        let region = Region {
            offset: region.offset + self.any(&[0, spare, self.range(0..=spare), self.range(0..=spare)]),
            ..region
        };
        self.regions.borrow_mut().push((whole, region));
        region
    }

    fn whole_around(&self, part: Type) -> (Type, Region) {
        let known =
            self.earlier(|other| other.scalar == part.scalar && other.lanes.is_some_and(|lanes| lanes >= part.count()));
        let whole = known.filter(|_| self.percent(30)).map(|value| value.ty).unwrap_or_else(|| {
            let lanes = part.count() * self.any(&[1, 2, 2, 3, 4]) + self.any(&[0, 0, 0, 1, 2, 4]);
            part.with_lanes(lanes.min(MAX_WHOLE_LANES as u32).max(part.count()))
        });
        (whole, self.within(whole, part.count(), false))
    }

    /// The five operands of a region. Its offset may gain a run-time part that keeps it inside `whole`.
    fn placement(&self, whole: Type, region: Region, is_written: bool) -> [Value; 5] {
        let (word, size) = (Type::int(32), i64::from(whole.bits() / 8));
        let (mut offset, mut parent_width) = (Type::int(16).splat(region.offset * size), word.named("undef"));
        let spare = i64::from(whole.count()) - region.end();
        let rows = i64::from(region.lanes) / region.width;
        if self.percent(20) {
            let unit = self.any(&[1, 1, 2, 4, region.vstride.abs().max(1)]);
            let most = (1 << (spare / unit + 1).ilog2()) - 1;
            let is_per_row = self.percent(25);
            let ty = if is_per_row { Type::int(16).with_lanes(rows as u32) } else { Type::int(16) };
            let starts = ty.constant(|row| ((region.offset + i64::from(row) * region.vstride) * size).to_string());
            // Rows that moved apart could meet, and then it is open which of two writes wins.
            let index = if is_written { self.broadcast(&self.variable(ty.element()), ty) } else { self.variable(ty) };
            let moved = self.binary("add", &self.with("mul", &self.with("and", &index, most), unit * size), &starts);
            offset = if is_per_row && self.percent(40) { starts } else { moved };

            let keeps_rows_within = |parent: &i64| {
                let starts = (0..=most)
                    .flat_map(|step| (0..rows).map(move |row| region.offset + step * unit + row * region.vstride));
                { starts }.all(|start| start / parent == (start + (region.width - 1) * region.stride) / parent)
            };
            let promise = self.any_of((1..=i64::from(whole.count())).filter(keeps_rows_within).take(3));
            parent_width = promise.filter(|_| self.percent(60)).map_or(parent_width, |parent| word.splat(parent));
        } else if self.percent(15) {
            // It means nothing beside a constant offset.
            parent_width = word.splat(self.range(0..=8));
        }
        [word.splat(region.vstride), word.splat(region.width), word.splat(region.stride), offset, parent_width]
    }

    fn read(&self, ty: Type, whole: &Value, region: Region) -> Value {
        let [vstride, width, stride, offset, parent_width] = &self.placement(whole.ty, region, false);
        let stem = if ty.scalar.is_float { "genx.rdregionf" } else { "genx.rdregioni" };
        self.intrinsic(ty, stem, &[ty, whole.ty, offset.ty], &[whole, vstride, width, stride, offset, parent_width])
    }

    fn write_at(&self, old: &Value, new: &Value, region: Region) -> Value {
        let [vstride, width, stride, offset, parent_width] = &self.placement(old.ty, region, true);
        let mask = if self.percent(20) { self.operand(new.ty.with_int(1)) } else { Type::int(1).splat(1) };
        let stem = if old.ty.scalar.is_float { "genx.wrregionf" } else { "genx.wrregioni" };
        let arguments = [old, new, vstride, width, stride, offset, parent_width, &mask];
        self.intrinsic(old.ty, stem, &[old.ty, new.ty, offset.ty, mask.ty], &arguments)
    }

    fn old_value(&self, ty: Type) -> Value {
        if self.percent(15) { ty.named("undef") } else { self.operand(ty) }
    }

    fn part_of(&self, whole: Type) -> Type {
        let lanes = whole.count();
        let lanes =
            self.any(&[1, lanes, lanes.div_ceil(2), lanes.div_ceil(2), lanes.div_ceil(4), self.range(1..=lanes)]);
        if lanes == 1 && self.percent(50) { whole.element() } else { whole.with_lanes(lanes) }
    }

    /// At least `count` writes in a row.
    fn write(&self, old: &Value, count: u32) -> Value {
        (0..count + self.any(&[0, 0, 1, 2])).fold(old.clone(), |old, _| {
            let part = self.part_of(old.ty);
            let region = self.within(old.ty, part.count(), true);
            self.write_at(&old, &self.operand(part), region)
        })
    }

    /// Reads a part, writes into it and puts it back, usually where it was.
    fn update(&self, ty: Type) -> Value {
        let (whole, part) = (self.variable(ty), ty.with_lanes(self.part_of(ty).count()));
        let region = self.within(ty, part.count(), true);
        let changed = self.write(&self.read(part, &whole, region), self.range(0..=1));
        self.write_at(&whole, &changed, if self.percent(85) { region } else { self.within(ty, part.count(), true) })
    }

    /// Reads from a volatile global, and then writes to it.
    fn through_register(&self, ty: Type) -> Value {
        let whole = ty.with_lanes(16);
        if ty.count() > whole.count() {
            return self.reinterpreted(ty);
        }
        let (pointer, types) =
            (self.pointer_to(whole, 0), format!("{}.{}", whole.suffix(), self.pointer_suffix(whole, 0)));
        let load = || {
            let text = self.call_text(
                &whole.to_string(),
                &format!("llvm.genx.vload.{types}"),
                &[(pointer.clone(), "@register")],
                "",
            );
            self.emit(whole, text)
        };
        let store = |value: Value| {
            let arguments = [(whole.to_string(), &*value.name), (pointer.clone(), "@register")];
            self.line(self.call_text("void", &format!("llvm.genx.vstore.{types}"), &arguments, ""));
        };
        store(self.variable(whole));
        let part = self.read(ty, &load(), self.within(whole, ty.count(), false));
        store(self.write_at(&load(), &part, self.within(whole, ty.count(), true)));
        part
    }
}
