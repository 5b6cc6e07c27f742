//! Finds the sums that cancel down to a negation, such as `a - b - a`. The driver's own optimizer would uncover the
//! negation, and then fold it into a reader that it must not be folded into.

use super::Nodes;
use crate::graph::Kind;
use genx_recipes::Op;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;

/// Evaluates the sums once, with a scrambled number for every other node. A negation always shows, and a chance match
/// only costs a copy.
pub fn find(graph: &Nodes) -> Vec<bool> {
    let mut samples: Vec<u32> = Vec::with_capacity(graph.nodes.len());
    let mut seen = FxHashSet::with_capacity_and_hasher(graph.nodes.len(), FxBuildHasher);
    let is_negation = |(node, index): (&crate::graph::Node, u32)| {
        let operands = || node.operands.map(|id| samples[id.index()]);
        let linear = match (node.kind, graph.as_const(node.operands[1])) {
            (Kind::Const(bits), _) => Some(bits),
            (Kind::Op(op @ (Op::Add | Op::Sub)), _)
            | (Kind::Op(op @ (Op::Mul | Op::Shl)), Some(_))
            | (Kind::Op(op @ Op::Xor), Some(u32::MAX)) => op.evaluate(&operands()),
            _ => None,
        };
        let sample = linear.unwrap_or_else(|| FxBuildHasher.hash_one(FxBuildHasher.hash_one(index)) as u32);
        let is_negation = matches!(node.kind, Kind::Op(Op::Add | Op::Sub)) && seen.contains(&sample.wrapping_neg());
        samples.push(sample);
        seen.insert(sample);
        is_negation
    };
    graph.nodes.iter().zip(0..).map(is_negation).collect()
}
