use crate::sys::prelude::*;
use crate::{Block, Function, raw_slice};
use rustc_hash::{FxHashMap, FxHashSet};

unsafe extern "C" {
    fn GenXAnalyzeCfg(
        function: LLVMValueRef,
        blocks: *mut LLVMBasicBlockRef,
        count: usize,
        facts: *mut [LLVMBasicBlockRef; 3],
    );
}

struct Facts<'m> {
    dominator: Option<Block<'m>>,
    header: Option<Block<'m>>,
    outer_header: Option<Block<'m>>,
    /// The places that this block and those it dominates take in a preorder walk of the dominator tree.
    subtree: std::ops::Range<u32>,
}

/// The reachable blocks of a function, their dominators and their loops. A loop is named by its header.
pub struct Cfg<'m> {
    order: Vec<Block<'m>>,
    facts: FxHashMap<Block<'m>, Facts<'m>>,
}

impl<'m> Cfg<'m> {
    pub fn new(function: Function<'m>) -> Self {
        let order = function.reverse_postorder();
        let mut found = vec![[std::ptr::null_mut(); 3]; order.len()];
        if function.blocks().nth(1).is_some() {
            unsafe { GenXAnalyzeCfg(function.raw(), raw_slice(&order).0, order.len(), found.as_mut_ptr()) };
        }
        let found: Vec<_> = found.into_iter().map(|blocks| blocks.map(Block::nullable)).collect();

        let index: FxHashMap<_, _> = order.iter().copied().zip(0..).collect();
        let parent = |block: usize| found[block][0].map(|dominator| index[&dominator]);
        let mut sizes = vec![1; order.len()];
        for block in (0..order.len()).rev() {
            if let Some(parent) = parent(block) {
                sizes[parent] += sizes[block];
            }
        }
        let mut next_child = vec![0; order.len()];
        let mut facts = FxHashMap::default();
        for (block, &[dominator, header, outer_header]) in found.iter().enumerate() {
            let start = parent(block).map_or(0, |parent: usize| {
                next_child[parent] += sizes[block];
                next_child[parent] - sizes[block]
            });
            next_child[block] = start + 1;
            facts.insert(order[block], Facts { dominator, header, outer_header, subtree: start..start + sizes[block] });
        }
        Self { order, facts }
    }

    /// The reachable blocks, each after its dominators.
    pub fn order(&self) -> &[Block<'m>] {
        &self.order
    }

    pub fn is_reachable(&self, block: Block<'m>) -> bool {
        self.facts.contains_key(&block)
    }

    pub fn immediate_dominator(&self, block: Block<'m>) -> Option<Block<'m>> {
        self.facts.get(&block)?.dominator
    }

    /// In constant time. A reachable block dominates itself.
    pub fn dominates(&self, first: Block<'m>, second: Block<'m>) -> bool {
        let both = self.facts.get(&first).zip(self.facts.get(&second));
        both.is_some_and(|(first, second)| first.subtree.contains(&second.subtree.start))
    }

    /// The innermost loop that holds `block`.
    pub fn loop_of(&self, block: Block<'m>) -> Option<Block<'m>> {
        self.facts.get(&block)?.header
    }

    /// The loops that hold `block`, innermost first.
    pub fn loops_of(&self, block: Block<'m>) -> impl Iterator<Item = Block<'m>> {
        std::iter::successors(self.loop_of(block), |header| self.facts[header].outer_header)
    }

    pub fn loop_contains(&self, header: Block<'m>, block: Block<'m>) -> bool {
        self.loops_of(block).any(|enclosing| enclosing == header)
    }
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
