//! Random functions made of regions and the casts between them.

use genx::Region;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::collections::BTreeSet;
use std::{fmt, ops::Range};

#[derive(Clone, Copy, PartialEq)]
struct Shape {
    lanes: u32,
    bytes: u32,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{} x i{}>", self.lanes, self.bytes * 8)
    }
}

impl Shape {
    fn mangled(self) -> String {
        format!("v{}i{}", self.lanes, self.bytes * 8)
    }
}

#[derive(Clone)]
struct Vector(Shape, String);

impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

/// A region as the operands of a call.
struct Place {
    lanes: u32,
    offset_type: String,
    operands: String,
}

struct Generator {
    rng: SmallRng,
    parameters: Vec<String>,
    body: Vec<String>,
    declarations: BTreeSet<String>,
}

/// A function `@fSEED` for each seed. It passes its results to `@sink.*`, and its parameter `%zero` must be 0.
pub fn module(seeds: Range<u64>) -> String {
    let (mut text, mut declarations) = (String::new(), BTreeSet::new());
    for seed in seeds {
        let (rng, parameters) = (SmallRng::seed_from_u64(seed), vec!["i16 %zero".to_owned()]);
        let mut it = Generator { rng, parameters, body: Vec::new(), declarations };
        let bytes = it.pick(&[1, 2, 4, 8]);
        let lanes = it.pick(&[24, 32, 64, 128]) / bytes;
        let mut value = it.source(Shape { lanes, bytes });
        for _ in 0..it.rng.random_range(2..7) {
            value = it.step(value, 2);
        }
        it.sink(&value);
        text +=
            &format!("define void @f{seed}({}) {{\n{}\n  ret void\n}}\n", it.parameters.join(", "), it.body.join("\n"));
        declarations = it.declarations;
    }
    text + &Vec::from_iter(declarations).join("\n")
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.rng).unwrap()
    }

    fn emit(&mut self, text: String) -> String {
        let name = format!("%v{}", self.body.len());
        self.body.push(format!("  {name} = {text}"));
        name
    }

    fn parameter(&mut self, ty: &str) -> String {
        let name = format!("%p{}", self.parameters.len());
        self.parameters.push(format!("{ty} {name}"));
        name
    }

    fn sink(&mut self, value: &Vector) {
        self.declarations.insert(format!("declare void @sink.{}({})", value.0.mangled(), value.0));
        self.body.push(format!("  call void @sink.{}({value})", value.0.mangled()));
    }

    fn source(&mut self, shape: Shape) -> Vector {
        let text = match self.rng.random_range(0..12) {
            0 => "undef".to_owned(),
            1 => "zeroinitializer".to_owned(),
            2 => list((0..shape.lanes).map(|_| format!("i{} {}", shape.bytes * 8, self.rng.random::<i8>()))),
            _ => self.parameter(&shape.to_string()),
        };
        Vector(shape, text)
    }

    fn step(&mut self, value: Vector, depth: u32) -> Vector {
        if self.rng.random_ratio(1, 8) {
            self.sink(&value);
        }
        match self.rng.random_range(0..10) {
            0..4 => {
                let place = self.place(value.0, false);
                self.read(&value, &place)
            }
            4 => {
                let (from, bytes) = (value.0, self.pick(&[1, 2, 4, 8]));
                let opcode = if bytes < from.bytes { "trunc" } else { self.pick(&["sext", "zext"]) };
                if bytes == from.bytes { value } else { self.cast(opcode, &value, Shape { bytes, ..from }) }
            }
            5 => self.bitcast(value),
            _ => self.update(value, depth),
        }
    }

    fn cast(&mut self, opcode: &str, value: &Vector, to: Shape) -> Vector {
        Vector(to, self.emit(format!("{opcode} {value} to {to}")))
    }

    /// To any element size that fits.
    fn bitcast(&mut self, value: Vector) -> Vector {
        let total = value.0.lanes * value.0.bytes;
        let bytes = self.pick(&[1, 2, 4, 8]).min(1 << total.trailing_zeros());
        self.cast("bitcast", &value, Shape { lanes: total / bytes, bytes })
    }

    /// Writes to a part of `old`: something new, or that part after writes of its own.
    fn update(&mut self, old: Vector, depth: u32) -> Vector {
        let place = self.place(old.0, true);
        let shape = Shape { lanes: place.lanes, ..old.0 };
        let mut new = if self.rng.random() { self.read(&old, &place) } else { self.source(shape) };
        for _ in 0..self.pick(&[0, 1, 1, 2]).min(depth) {
            new = if self.rng.random_ratio(1, 4) { self.bitcast(new) } else { new };
            new = self.update(new, depth - 1);
        }
        if self.rng.random_ratio(1, 6) {
            new = self.bitcast(new);
        }
        if new.0 != shape {
            new = self.cast("bitcast", &new, shape);
        }
        let (mask_type, suffix, mask) = match self.rng.random_range(0..10) {
            0 | 1 => {
                let ty = format!("<{} x i1>", shape.lanes);
                let lanes = list((0..shape.lanes).map(|_| format!("i1 {}", self.rng.random::<bool>())));
                let mask = if self.rng.random() { lanes } else { self.parameter(&ty) };
                (ty, format!("v{}i1", shape.lanes), mask)
            }
            _ => ("i1".to_owned(), "i1".to_owned(), "true".to_owned()),
        };
        let (whole, offset) = (old.0, &place.offset_type);
        let name = format!("@llvm.genx.wrregioni.{}.{}.{}.{suffix}", whole.mangled(), shape.mangled(), mangle(offset));
        let types = format!("{whole}, {shape}, i32, i32, i32, {offset}, i32, {mask_type}");
        self.declarations.insert(format!("declare {whole} {name}({types}) readnone nounwind"));
        Vector(whole, self.emit(format!("call {whole} {name}({old}, {new}, {}, {mask_type} {mask})", place.operands)))
    }

    fn read(&mut self, whole: &Vector, place: &Place) -> Vector {
        let (shape, offset) = (Shape { lanes: place.lanes, ..whole.0 }, &place.offset_type);
        let name = format!("@llvm.genx.rdregioni.{}.{}.{}", shape.mangled(), whole.0.mangled(), mangle(offset));
        let types = format!("{}, i32, i32, i32, {offset}, i32", whole.0);
        self.declarations.insert(format!("declare {shape} {name}({types}) readnone nounwind"));
        Vector(shape, self.emit(format!("call {shape} {name}({whole}, {})", place.operands)))
    }

    fn region(&mut self, length: u32, is_written: bool) -> Region {
        loop {
            let (rows, width) = (self.pick(&[1, 1, 1, 2, 3, 4, 8]), self.pick(&[1, 2, 2, 3, 4, 4, 8, 16]));
            let stride = self.pick(&[1, 1, 1, 1, 2, 2, 0, 3, -1]);
            let vstride = if rows == 1 { 0 } else { self.pick(&[0, 1, 2, 4, 4, 6, 8, 8, 16, -4]) };
            let offset = if self.rng.random_ratio(1, 4) { 0 } else { self.rng.random_range(0..length as i32) };
            let region = Region { lanes: rows * width, vstride, width, stride, offset };
            let inside = region.elements().all(|element| (0..length.into()).contains(&element));
            // Large regions leave room for others inside them.
            if inside && !(is_written && region.repeats()) && self.rng.random_range(0..length.min(16)) < region.lanes {
                return region;
            }
        }
    }

    fn place(&mut self, whole: Shape, is_written: bool) -> Place {
        let region = self.region(whole.lanes, is_written);
        let Region { lanes, mut vstride, width, stride, .. } = region;
        let bytes = |lane| region.element(lane) * i64::from(whole.bytes);
        let (mut offset_type, mut parent) = ("i16".to_owned(), "undef".to_owned());
        let offset = match self.rng.random_range(0..12) {
            0 | 1 => {
                let size = self.pick(&[2, 4, 8]);
                if (0..lanes).all(|k| region.element(k) / size == region.element(k - k % width) / size) {
                    parent = size.to_string();
                }
                self.emit(format!("xor i16 %zero, {}", bytes(0)))
            }
            2 if region.rows() > 1 => {
                let mut starts: Vec<_> = (0..region.rows()).map(|row| bytes(row * width)).collect();
                let (first, last) = (self.rng.random_range(0..starts.len()), starts.len() - 1);
                starts.swap(first, last);
                (offset_type, vstride) = (format!("<{} x i16>", starts.len()), 0);
                list(starts.iter().map(|start| format!("i16 {start}")))
            }
            _ => bytes(0).to_string(),
        };
        let operands = format!("i32 {vstride}, i32 {width}, i32 {stride}, {offset_type} {offset}, i32 {parent}");
        Place { lanes, offset_type, operands }
    }
}

fn list(lanes: impl Iterator<Item = String>) -> String {
    format!("<{}>", Vec::from_iter(lanes).join(", "))
}

fn mangle(ty: &str) -> String {
    ty.replace('<', "v").replace(" x ", "").replace('>', "")
}
