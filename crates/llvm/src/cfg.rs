//! Dominators and loops.

use crate::sys::prelude::*;
use crate::{Block, Function, Value, raw_slice};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

unsafe extern "C" {
    fn GenXFindDominators(
        function: LLVMValueRef,
        blocks: *mut LLVMBasicBlockRef,
        count: usize,
        found: *mut LLVMBasicBlockRef,
    );
}

/// Trees of block numbers, in which a parent has a lower number than its children.
struct Forest {
    parents: Vec<Option<usize>>,
    /// The places that a block and all below it take in a preorder walk.
    subtrees: Vec<Range<usize>>,
}

impl Forest {
    fn new(parents: Vec<Option<usize>>) -> Self {
        let mut sizes = vec![1; parents.len()];
        for (block, parent) in parents.iter().enumerate().rev() {
            if let &Some(parent) = parent {
                sizes[parent] += sizes[block];
            }
        }
        let (mut next_root, mut next_child) = (0, vec![0; parents.len()]);
        let subtree = |(block, parent): (usize, &Option<usize>)| {
            let next = parent.map_or(&mut next_root, |parent| &mut next_child[parent]);
            let start = std::mem::replace(next, *next + sizes[block]);
            next_child[block] = start + 1;
            start..start + sizes[block]
        };
        Self { subtrees: parents.iter().enumerate().map(subtree).collect(), parents }
    }

    /// Whether `lower` is `upper` or lies below it.
    fn holds(&self, upper: usize, lower: usize) -> bool {
        self.subtrees[upper].contains(&self.subtrees[lower].start)
    }
}

/// The reachable blocks of a function, their dominators and their loops. A loop is named by its header.
///
/// Each question but [`Self::loops_of`] takes constant time.
pub struct Cfg<'m> {
    order: Vec<Block<'m>>,
    numbers: FxHashMap<Block<'m>, usize>,
    dominators: Forest,
    /// A block's parent is the nearest header, other than itself, whose loop holds it.
    loops: Forest,
    /// How many loops hold each block.
    depths: Vec<u32>,
}

impl<'m> Cfg<'m> {
    pub fn new(function: Function<'m>) -> Self {
        let order = function.reverse_postorder();
        let numbers: FxHashMap<_, _> = order.iter().copied().zip(0..).collect();
        let mut found = vec![std::ptr::null_mut(); order.len()];
        if function.blocks().nth(1).is_some() {
            unsafe { GenXFindDominators(function.raw(), raw_slice(&order).0, order.len(), found.as_mut_ptr()) };
        }
        let dominators = Forest::new(found.into_iter().map(|raw| Some(numbers[&Block::nullable(raw)?])).collect());
        let predecessors = |block: usize| order[block].predecessors().filter_map(|from| numbers.get(&from).copied());
        let (loops, depths) = find_loops(&dominators, predecessors);
        Self { order, numbers, dominators, loops, depths }
    }

    /// The reachable blocks, each after its dominators.
    pub fn order(&self) -> &[Block<'m>] {
        &self.order
    }

    /// The place of a reachable block in [`Self::order`].
    pub fn number(&self, block: Block<'m>) -> Option<usize> {
        self.numbers.get(&block).copied()
    }

    pub fn is_reachable(&self, block: Block<'m>) -> bool {
        self.numbers.contains_key(&block)
    }

    pub fn immediate_dominator(&self, block: Block<'m>) -> Option<Block<'m>> {
        Some(self.order[self.dominators.parents[self.number(block)?]?])
    }

    /// A reachable block dominates itself.
    pub fn dominates(&self, first: Block<'m>, second: Block<'m>) -> bool {
        self.number(first).zip(self.number(second)).is_some_and(|(first, second)| self.dominators.holds(first, second))
    }

    /// The innermost loop that holds `block`.
    pub fn loop_of(&self, block: Block<'m>) -> Option<Block<'m>> {
        self.loops_of(block).next()
    }

    /// The loops that hold `block`, innermost first.
    pub fn loops_of(&self, block: Block<'m>) -> impl Iterator<Item = Block<'m>> {
        let outer = |&block: &usize| self.loops.parents[block];
        let is_header = move |&block: &usize| self.depths[block] > outer(&block).map_or(0, |outer| self.depths[outer]);
        std::iter::successors(self.number(block), outer).filter(is_header).map(|header| self.order[header])
    }

    /// How many loops hold a reachable block.
    pub fn loop_depth(&self, block: Block<'m>) -> Option<u32> {
        Some(self.depths[self.number(block)?])
    }

    pub fn loop_contains(&self, header: Block<'m>, block: Block<'m>) -> bool {
        self.loop_of(header) == Some(header)
            && self.number(block).is_some_and(|block| self.loops.holds(self.numbers[&header], block))
    }

    /// Whether `value` is computed inside the loop of `header`.
    pub fn varies_in(&self, header: Block<'m>, value: Value<'m>) -> bool {
        value.block().is_some_and(|block| self.loop_contains(header, block))
    }
}

/// The natural loops, and the depth of each block. LLVM's own analysis lists a block in every loop around it, which is
/// quadratic in a deep nest.
fn find_loops<Blocks: Iterator<Item = usize>>(
    dominators: &Forest,
    predecessors: impl Fn(usize) -> Blocks,
) -> (Forest, Vec<u32>) {
    let count = dominators.parents.len();
    let (mut parents, mut depths) = (vec![None; count], vec![0; count]);
    // Leads from a block to the outermost header found so far, which stands for its whole loop.
    let mut outermost: Vec<_> = (0..count).collect();
    for header in (0..count).rev() {
        let mut pending: Vec<_> = predecessors(header).filter(|&latch| dominators.holds(header, latch)).collect();
        depths[header] = u32::from(!pending.is_empty());
        while let Some(mut block) = pending.pop() {
            while outermost[block] != block {
                outermost[block] = outermost[outermost[block]];
                block = outermost[block];
            }
            if block != header {
                (parents[block], outermost[block]) = (Some(header), header);
                pending.extend(predecessors(block));
            }
        }
    }
    for (block, parent) in parents.iter().enumerate() {
        depths[block] += parent.map_or(0, |header| depths[header]);
    }
    (Forest::new(parents), depths)
}

impl<'m> Function<'m> {
    /// The reachable blocks, each after its dominators.
    pub fn reverse_postorder(self) -> Vec<Block<'m>> {
        let mut seen: FxHashSet<_> = self.entry().into_iter().collect();
        let mut path: Vec<_> = self.entry().map(|entry| (entry, entry.successors())).into_iter().collect();
        let mut order = Vec::new();
        while let Some((block, successors)) = path.last_mut() {
            match successors.rfind(|&successor| seen.insert(successor)) {
                Some(successor) => path.push((successor, successor.successors())),
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }
}
