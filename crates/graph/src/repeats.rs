//! Finds the latest node of a given shape.

use crate::graph::{Id, Kind, Node};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// How many consecutive nodes share a table.
const SPAN: usize = 1024;

/// A node is filed under its youngest operand. That is nearly always a recent one, so only the last table or two need
/// be in the cache, however long the function is.
#[derive(Default)]
pub struct Repeats(Vec<HashTable<Id>>);

impl Repeats {
    pub fn entry(&mut self, nodes: &[Node], kind: Kind, operands: [Id; 3]) -> Entry<'_, Id> {
        let table = operands.into_iter().fold(Id::ZERO, Id::max).index() / SPAN;
        if table >= self.0.len() {
            self.0.resize_with(table + 1, || HashTable::with_capacity(SPAN));
        }
        let shape = |id: &Id| (nodes[id.index()].kind, nodes[id.index()].operands);
        let hash = |shape| FxBuildHasher.hash_one(shape);
        self.0[table].entry(hash((kind, operands)), |id| shape(id) == (kind, operands), |id| hash(shape(id)))
    }
}
