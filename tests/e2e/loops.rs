//! Dominators and loops of random control flow, against their definitions.

use genx::llvm::{Cfg, Module};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

/// Whether a path leads from `from` to `to` that does not enter `avoided`.
fn leads(edges: &[[usize; 2]], from: usize, to: usize, avoided: Option<usize>) -> bool {
    let (mut seen, mut pending) = (vec![false; edges.len()], vec![from]);
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut seen[block], true) {
            pending.extend(edges[block]);
        }
    }
    seen[to]
}

#[test]
fn they_are_what_their_definitions_say() {
    let mut deepest = 0;
    for seed in 0..400 {
        let mut random = SmallRng::seed_from_u64(seed);
        let count = random.random_range(2..12);
        let edges: Vec<_> = (0..count)
            .map(|from| [(from + random.random_range(1..3)).min(count - 1), random.random_range(1..count)])
            .collect();
        let branch = |(from, [x, y]): (usize, &[usize; 2])| format!("b{from}: br i1 %c, label %b{x}, label %b{y}\n");
        let text = format!("define void @f(i1 %c) {{\n{}}}", edges.iter().enumerate().map(branch).collect::<String>());
        let module = Module::parse(text.as_bytes(), "random").unwrap();
        let function = module.function("f").unwrap();
        let (cfg, blocks) = (Cfg::new(function), function.blocks().collect::<Vec<_>>());

        let reachable: Vec<_> = (0..count).filter(|&block| leads(&edges, 0, block, None)).collect();
        let dominates = |upper, lower| !leads(&edges, 0, lower, Some(upper));
        let in_loop = |header, block| {
            let mut latches = reachable.iter().filter(|&&it| edges[it].contains(&header) && dominates(header, it));
            latches.any(|&latch| block == header || leads(&edges, block, latch, Some(header)))
        };
        for &block in &reachable {
            for &other in &reachable {
                assert_eq!(cfg.dominates(blocks[other], blocks[block]), dominates(other, block), "{text}");
                assert_eq!(cfg.loop_contains(blocks[other], blocks[block]), in_loop(other, block), "{text}");
            }
            let mut around: Vec<_> = reachable.iter().copied().filter(|&header| in_loop(header, block)).collect();
            around.sort_by_key(|&header| reachable.iter().filter(|&&it| in_loop(header, it)).count());
            assert!(cfg.loops_of(blocks[block]).eq(around.iter().map(|&header| blocks[header])), "{text}");
            assert_eq!(cfg.loop_depth(blocks[block]), Some(around.len() as u32));
            deepest = deepest.max(around.len());
        }
    }
    assert!(deepest >= 4);
}
