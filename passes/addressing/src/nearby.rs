//! Computes together the addresses of accesses that lie at constant distances from one another.

use crate::Editor;
use crate::access::Access;
use crate::bundle::{Bundle, MOST_LANES, padded};
use crate::linear::{Linear, Terms};
use genx::llvm::Opcode;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A bundle costs about seven slots, and saves three for each address but the first.
const FEWEST: usize = 4;

/// A bundle holds two registers, so its members are among this many consecutive accesses.
const WINDOW: usize = 32;

pub fn share_bases<'m>(editor: &Editor<'_, 'm>, accesses: &[Access<'m>]) {
    let blocks = accesses.chunk_by(|x, y| x.instruction.block() == y.instruction.block());
    for window in blocks.flat_map(|block| block.chunks(WINDOW)).filter(|window| window.len() >= FEWEST) {
        let header = window[0].instruction.block().and_then(|block| editor.cfg.loop_of(block));
        let mut groups: IndexMap<Terms<'m>, Vec<_>, FxBuildHasher> = IndexMap::default();
        for &access in window {
            let Linear { terms, constant } = Linear::of_address(editor.module, access.address());
            // The driver hoists an invariant address, which then costs next to nothing.
            if header.is_none_or(|header| terms.iter().any(|(atom, _)| editor.cfg.varies_in(header, atom.value))) {
                groups.entry(terms).or_default().push((access, constant));
            }
        }
        for members in groups.values().flat_map(|group| group.chunks(MOST_LANES)) {
            bundle(editor, members);
        }
    }
}

fn bundle<'m>(editor: &Editor<'_, 'm>, members: &[(Access<'m>, u64)]) {
    let (builder, (first, origin)) = (editor.builder, members[0]);
    let mut offsets: Vec<_> = members.iter().map(|(_, constant)| constant.wrapping_sub(origin)).collect();
    offsets.sort_unstable();
    offsets.dedup();
    if offsets.len() < FEWEST {
        return;
    }
    builder.before(first.instruction);
    let base = builder.cast(Opcode::PtrToInt, first.address(), editor.module.int_type(64));
    let bundle = Bundle::of(builder, &padded(offsets.iter().map(|&offset| (base, offset)).collect()));
    editor.context.applied(first.instruction, || format!("computed {} nearby addresses together", offsets.len()));
    editor.context.count("nearby addresses bundled", offsets.len());
    for &(access, constant) in members {
        let lane = offsets.partition_point(|&offset| offset < constant.wrapping_sub(origin));
        access.redirect(editor, || bundle.address(lane));
    }
}
