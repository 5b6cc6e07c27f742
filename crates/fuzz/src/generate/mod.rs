//! Writes random kernels as LLVM text.
//!
//! A kernel is a few statements. Each asks for a value of some type, which is made by a random production from
//! operands that are asked for in the same way, or reused. Counts, divisors and addresses are kept lawful by
//! construction, so that nearly every input gives a run that can be judged.

mod accesses;
mod addresses;
mod control;
mod floats;
mod idioms;
mod integers;
mod lanes;
mod regions;
mod sweeps;
mod value;
mod writer;

use genx::llvm::Pointers;
use rand::{RngExt, SeedableRng, distr::uniform::SampleRange, rngs::SmallRng, seq::IndexedRandom};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use value::{Type, Value};

/// The sizes that kernels assume of `%out`, and of their other buffers.
pub const OUT_BYTES: usize = 16 << 10;
pub const IN_BYTES: usize = 2 << 10;

const PREAMBLE: &str = r#"target datalayout = "e-p:64:64-p3:32:32-i64:64-n8:16:32:64"
target triple = "spir64-unknown-unknown"
@register = internal global <16 x i64> zeroinitializer, align 128 #1
attributes #0 = { nounwind "VCFunction" }
attributes #1 = { "genx_volatile" }
"#;

pub fn kernel_name(number: u64) -> String {
    format!("k{number}")
}

/// A module with one kernel for each of `numbers`. A number always gives the same kernel.
pub fn module(numbers: impl IntoIterator<Item = u64>, pointers: Pointers) -> String {
    let (mut text, mut declarations) = (PREAMBLE.to_owned(), BTreeSet::new());
    for number in numbers {
        let generator = Generator::new(number, pointers);
        generator.kernel(&kernel_name(number));
        text += &generator.text.into_inner();
        declarations.append(&mut generator.declarations.into_inner());
    }
    text.extend(declarations);
    text
}

/// What a kernel has most of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Theme {
    Arithmetic,
    Regions,
    Addresses,
    Mixed,
}

/// What the block that is being written can use.
#[derive(Clone, Default)]
struct Scope {
    values: Vec<Value>,
    loops: Vec<control::Loop>,
    streams: Vec<addresses::Pointer>,
}

/// Methods take `&self`, so that calls nest.
struct Generator {
    random: RefCell<SmallRng>,
    pointers: Pointers,
    theme: Theme,
    /// 64-bit integers in the shape that most values have.
    wide: Type,
    text: RefCell<String>,
    declarations: RefCell<BTreeSet<String>>,
    names: Cell<u32>,
    block: RefCell<String>,
    scope: RefCell<Scope>,
    /// How many productions are under way, and how many more may start.
    depth: Cell<u32>,
    budget: Cell<u32>,
    /// The first byte of `%out` that no store has.
    free: Cell<u32>,
    regions: RefCell<Vec<(Type, regions::Region)>>,
}

/// One way to make a value of a given type.
type Production = fn(&Generator, Type) -> Value;

impl Generator {
    fn new(number: u64, pointers: Pointers) -> Self {
        use Theme::*;
        let mut random = SmallRng::seed_from_u64(number);
        let theme = [Arithmetic, Arithmetic, Arithmetic, Regions, Addresses, Mixed][random.random_range(0..6)];
        let lanes = [0, 0, 1, 2, 2, 3, 4, 4, 5, 7, 8, 8, 12, 16, 16, 32][random.random_range(0..16)];
        Self {
            budget: Cell::new(random.random_range(3..20)),
            random: RefCell::new(random),
            pointers,
            theme,
            wide: Type { lanes: (lanes > 0).then_some(lanes), ..Type::int(64) },
            text: RefCell::default(),
            declarations: RefCell::default(),
            names: Cell::new(0),
            block: RefCell::default(),
            scope: RefCell::default(),
            depth: Cell::new(0),
            free: Cell::new(0),
            regions: RefCell::default(),
        }
    }

    fn kernel(&self, name: &str) {
        let (global, local) = (self.pointer_to("i8", 1), self.pointer_to("i8", 3));
        let [out, input] = [0; 2].map(|_| self.any(&["", " noalias"]));
        let parameters = format!("{global}{out} %out, {global}{input} %in, {local} %local, i32 %n, i64 %k");
        *self.text.borrow_mut() += &format!("define dllexport spir_kernel void @{name}({parameters}) #0 {{\n");
        self.begin("entry");
        self.scope.borrow_mut().values = vec![Type::int(32).named("%n"), Type::int(64).named("%k")];
        while self.budget.get() > 0 {
            self.statement();
        }
        self.line("ret void");
        *self.text.borrow_mut() += "}\n";
    }

    fn range<T: rand::distr::uniform::SampleUniform>(&self, range: impl SampleRange<T>) -> T {
        self.random.borrow_mut().random_range(range)
    }

    fn percent(&self, chance: u32) -> bool {
        self.range(0..100) < chance
    }

    fn any<T: Clone>(&self, choices: &[T]) -> T {
        self.any_of(choices.iter().cloned()).expect("there is a choice")
    }

    fn any_of<T: Clone>(&self, choices: impl Iterator<Item = T>) -> Option<T> {
        choices.collect::<Vec<_>>().choose(&mut self.random.borrow_mut()).cloned()
    }

    fn weighted<T: Clone>(&self, choices: &[(u32, T)]) -> T {
        choices.choose_weighted(&mut self.random.borrow_mut(), |choice| choice.0).expect("some weight").1.clone()
    }

    /// Takes one production from the budget, if it has any.
    fn spend(&self) -> bool {
        self.budget.replace(self.budget.get().saturating_sub(1)) > 0
    }

    /// A type for a statement to compute.
    fn any_type(&self) -> Type {
        let wide = match self.range(0..12) {
            0 => self.wide.element(),
            1..6 if self.theme == Theme::Regions => self.wide.with_lanes(self.any(&[1, 2, 3, 4, 6, 8, 12, 16])),
            _ => self.wide,
        };
        let narrow = if self.theme == Theme::Regions { 20 } else { 3 };
        let (ints, floats) =
            ([8, 16, 32].map(|bits| wide.with_int(bits)), [16, 32, 64].map(|bits| wide.with_float(bits)));
        self.weighted(&[
            (30, wide),
            (2 * narrow, ints[2]),
            (narrow, self.any(&ints)),
            (2, wide.with_int(1)),
            (3, self.any(&floats)),
        ])
    }

    /// A new value.
    fn make(&self, ty: Type) -> Value {
        let (arithmetic, regions, addresses) = match self.theme {
            Theme::Arithmetic => (90, 2, 1),
            Theme::Regions => (12, 75, 1),
            Theme::Addresses => (40, 2, 50),
            Theme::Mixed => (55, 20, 12),
        };
        let production = match ty.bits() {
            _ if !self.spend() || self.depth.get() > 5 => Self::input,
            1 => self.weighted::<Production>(&[(9, Self::predicate), (1, Self::move_lanes)]),
            _ => self.weighted::<Production>(&[
                (arithmetic, if ty.scalar.is_float { Self::float } else { Self::integer }),
                (regions, Self::region),
                (addresses, Self::addressed),
                (6 + regions / 4, Self::move_lanes),
            ]),
        };
        self.depth.set(self.depth.get() + 1);
        let value = production(self, ty);
        self.depth.set(self.depth.get() - 1);
        self.remember(value)
    }

    fn remember(&self, value: Value) -> Value {
        self.scope.borrow_mut().values.push(value.clone());
        value
    }

    /// An earlier value that suits, with a liking for recent ones.
    fn earlier(&self, suits: impl Fn(Type) -> bool) -> Option<Value> {
        let reach = self.any(&[2, 4, usize::MAX]);
        self.any_of(self.scope.borrow().values.iter().rev().filter(|value| suits(value.ty)).take(reach).cloned())
    }

    /// A value that is not a constant.
    fn variable(&self, ty: Type) -> Value {
        self.earlier(|other| other == ty).filter(|_| self.percent(35)).unwrap_or_else(|| self.make(ty))
    }

    fn operand(&self, ty: Type) -> Value {
        if self.percent(30) { self.constant(ty) } else { self.variable(ty) }
    }

    /// The same number in each lane or a different one, sometimes with undefined lanes.
    fn constant(&self, ty: Type) -> Value {
        if ty.scalar.is_float {
            return self.float_constant(ty);
        }
        let (shared, is_splat, has_holes) =
            (self.number(ty.bits()), self.percent(75), ty.count() > 1 && self.percent(8));
        ty.constant(|_| match () {
            () if has_holes && self.percent(25) => self.any(&["undef", "undef", "poison"]).into(),
            () => ty.literal(if is_splat { shared } else { self.number(ty.bits()) }),
        })
    }

    /// A constant with `number` in each lane, from one call or from one for each.
    fn numbers(&self, ty: Type, number: impl Fn() -> i64) -> Value {
        if self.percent(75) { ty.splat(number()) } else { ty.constant(|_| ty.literal(number())) }
    }

    /// A number whose bits have a pattern that an optimizer might use.
    fn number(&self, bits: u32) -> i64 {
        let (random, place) = (self.range(i64::MIN..=i64::MAX), self.place(bits));
        let half = || {
            self.any(&[0, 0, 1, 0xffff, 0x7fff_ffff, 0x8000_0000, 0xffff_ffff, 0xffff_ffff, random >> 16 & 0xffff_ffff])
        };
        match self.range(0..13) {
            0 => self.range(-2..=2),
            1 => self.range(0..=20),
            2 => (1_i64 << place).wrapping_add(self.range(-1..=1)),
            3 | 4 => (1_i64 << place).wrapping_sub(1),
            5 => -1 << place,
            6 => (1_i64 << place).wrapping_sub(1) << self.place(bits),
            7 | 8 => half() << 32 | half(),
            9 => random >> place,
            10 => (random & 0x0101_0101_0101_0101).wrapping_mul(0xff),
            _ => random,
        }
    }

    /// The place of a bit, often at or near the edge of a byte or a word.
    fn place(&self, bits: u32) -> i64 {
        let place = if self.percent(55) {
            self.any(&[0, 1, 8, 16, 16, 24, 31, 32, 32, 32, 33, 40, 48, 56, 63])
        } else {
            self.range(0..64)
        };
        place % i64::from(bits)
    }
}
