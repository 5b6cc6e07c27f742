//! Every recipe that ships, with each shape of operand that makes it take another way.

mod basic;
mod compiled;
mod extended;
mod reference;

use crate::{Claim, Program, Recorder, Shape, Spec};
use genx_recipes::Words;
use genx_recipes::basic::{Wide, extend};
use std::rc::Rc;

/// Each recipe as it is written.
pub fn written() -> Vec<Claim> {
    let mut list = List::<Recorder>::shared();
    reference::list(&mut list);
    let record = |Entry { name, spec, shapes, recipe }: Entry<Recorder>| Claim {
        name,
        spec,
        shapes,
        program: Program::record(shapes, &*recipe),
    };
    list.0.into_iter().map(record).collect()
}

/// The recipes of the tuned style, as its optimizer compiles them for each kind of target.
pub fn compiled() -> Vec<Claim> {
    List::shared().0.iter().flat_map(compiled::claims).collect()
}

type Recipe<B> = Rc<dyn Fn(&B, [Wide<B>; 3]) -> [Wide<B>; 2]>;

struct Entry<B: Words> {
    name: String,
    spec: Spec,
    shapes: [Shape; 3],
    recipe: Recipe<B>,
}

struct List<B: Words>(Vec<Entry<B>>);

impl<B: Words + 'static> List<B> {
    /// The recipes that both styles use.
    fn shared() -> Self {
        let mut list = Self(Vec::new());
        basic::list(&mut list);
        extended::list(&mut list);
        list
    }

    /// Lists `recipe` once for each of `cases`, which give the shapes of the operands that it reads.
    fn two_results<const N: usize>(
        &mut self,
        name: &str,
        spec: Spec,
        cases: &[[Shape; N]],
        recipe: impl Fn(&B, [Wide<B>; N]) -> [Wide<B>; 2] + 'static,
    ) {
        let recipe: Recipe<B> = Rc::new(move |b, operands| recipe(b, std::array::from_fn(|index| operands[index])));
        for case in cases {
            let name = format!("{name} ({})", case.map(|shape| shape.to_string()).join(", "));
            let shapes = std::array::from_fn(|index| case.get(index).copied().unwrap_or(Shape::exactly(0)));
            self.0.push(Entry { name, spec, shapes, recipe: recipe.clone() });
        }
    }

    fn add<const N: usize>(
        &mut self,
        name: &str,
        spec: Spec,
        cases: &[[Shape; N]],
        recipe: impl Fn(&B, [Wide<B>; N]) -> Wide<B> + 'static,
    ) {
        self.two_results(name, spec, cases, move |b, operands| [recipe(b, operands), b.constant(0)]);
    }
}

const ANY: Shape = Shape::ANY;

const fn u(bits: u32) -> Shape {
    Shape::unsigned(bits)
}

const fn i(bits: u32) -> Shape {
    Shape::signed(bits)
}

const fn exactly(number: i128) -> Shape {
    Shape::exactly(number)
}

const fn between(least: i128, greatest: i128) -> Shape {
    Shape { least, greatest }
}

fn sign(signed: bool) -> &'static str {
    if signed { "signed" } else { "unsigned" }
}

fn word<B: Words>(b: &B, word: B::Word) -> Wide<B> {
    extend(b, word, false)
}

fn flag<B: Words>(b: &B, flag: B::Flag) -> Wide<B> {
    word(b, b.select(flag, b.word(1), b.word(0)))
}
