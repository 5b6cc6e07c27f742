//! Joins loads, or stores, of adjacent memory into one message.

use crate::Editor;
use crate::access::{Access, carrier};
use crate::alias::{Effect, Object};
use crate::linear::{Linear, Terms};
use genx::Region;
use genx::driver::{self, MESSAGE_BYTES};
use genx::llvm::{Block, Opcode, Type, Value};

/// Merged data waits in registers, so only a few runs are open at once, and none for long.
const OPEN_RUNS: usize = 4;
const WINDOW: usize = 128;

#[derive(Clone, Copy)]
struct Member<'m> {
    access: Access<'m>,
    position: usize,
    offset: i64,
    bytes: i64,
    /// The size of its lanes, if it is not aligned for a block message and will be scattered.
    lane_bytes: Option<u32>,
}

/// Accesses of one kind, at constant distances, which do not overlap and are free to move to one another.
struct Run<'m> {
    base: Terms<'m>,
    origin: u64,
    object: Object<'m>,
    members: Vec<Member<'m>>,
}

pub fn adjacent_accesses<'m>(editor: &Editor<'_, 'm>, block: Block<'m>) {
    let mut runs: Vec<Run<'m>> = Vec::new();
    // Debug information must not change the code, so it takes no position.
    let counts = |instruction: &Value<'m>| instruction.is_used() || !instruction.is_removable();
    for (position, instruction) in block.instructions().filter(counts).enumerate() {
        let is_plain = matches!(instruction.opcode(), Some(Opcode::Load | Opcode::Store));
        if runs.is_empty() && !is_plain {
            continue;
        }
        let Some(effect) = Effect::of(editor, instruction) else { continue };
        let joined = effect.access.and_then(|access| join(editor, &mut runs, access, effect.object, position));
        let excess = runs.len().saturating_sub(OPEN_RUNS);
        let mut index = 0;
        let must_close = |run: &mut Run<'m>| {
            index += 1;
            let conflicts =
                (effect.writes || run.members[0].access.is_store()) && effect.object.may_overlap(run.object);
            joined != Some(index - 1) && (conflicts || index <= excess)
        };
        runs.extract_if(.., must_close).for_each(|run| close(editor, run));
    }
    runs.into_iter().for_each(|run| close(editor, run));
}

/// Adds `access` to a run, if it is small enough to merge, and gives that run's index.
fn join<'m>(
    editor: &Editor<'_, 'm>,
    runs: &mut Vec<Run<'m>>,
    access: Access<'m>,
    object: Object<'m>,
    position: usize,
) -> Option<usize> {
    let (bytes, lane_bytes) = match access.block_bytes(editor.module) {
        Some(bytes) => (bytes, None),
        None => {
            let lane_bytes = access.scattered_lane_bytes(editor.module).filter(|_| editor.emulates)?;
            (u64::from(lane_bytes * access.data().ty().lanes()), Some(lane_bytes))
        }
    };
    let bytes = (bytes % 16 == 0 && bytes < MESSAGE_BYTES).then_some(bytes as i64)?;
    let Linear { terms, constant } = Linear::of_address(editor.module, access.address());
    for (index, run) in runs.iter_mut().enumerate() {
        let Ok(offset) = i32::try_from(constant.wrapping_sub(run.origin) as i64).map(i64::from) else { continue };
        let first = run.members[0];
        let overlaps = |other: &Member<'m>| other.offset < offset + bytes && offset < other.offset + other.bytes;
        let alike = run.base == terms && first.access.is_store() == access.is_store() && first.lane_bytes == lane_bytes;
        if alike && position - first.position <= WINDOW && !run.members.iter().any(overlaps) {
            run.members.push(Member { access, position, offset, bytes, lane_bytes });
            return Some(index);
        }
    }
    let members = vec![Member { access, position, offset: 0, bytes, lane_bytes }];
    runs.push(Run { base: terms, origin: constant, object, members });
    Some(runs.len() - 1)
}

fn close<'m>(editor: &Editor<'_, 'm>, mut run: Run<'m>) {
    run.members.sort_by_key(|member| member.offset);
    for mut rest in run.members.chunk_by(|x, y| x.offset + x.bytes == y.offset) {
        while let Some(first) = rest.first() {
            let span = |last: &Member<'m>| (last.offset + last.bytes - first.offset) as u64;
            let fills_message = |last: &Member<'m>| driver::fills_message(span(last));
            let members;
            (members, rest) = rest.split_at(rest.iter().rposition(fills_message).unwrap_or(0) + 1);
            match members {
                [_] => {}
                _ if first.access.is_store() => merge_stores(editor, members),
                _ => merge_loads(editor, members),
            }
        }
    }
}

/// The vector that holds all of `members`.
fn message_type<'m>(editor: &Editor<'_, 'm>, members: &[Member<'m>]) -> Type<'m> {
    let finest = || members.iter().map(|member| member.access.grain(editor)).fold(8, u64::min);
    let grain = members[0].lane_bytes.map_or_else(finest, u64::from);
    carrier(editor.module, members.iter().map(|member| member.bytes as u64).sum(), grain)
}

impl Member<'_> {
    /// Its lanes in a `message` that starts with `lowest`.
    fn region(&self, lowest: &Self, message: Type<'_>) -> Region {
        let grain = i64::from(message.scalar().int_bits().expect("integer lanes") / 8);
        Region::row((self.bytes / grain) as u32, 1, ((self.offset - lowest.offset) / grain) as i32)
    }
}

fn merge_loads<'m>(editor: &Editor<'_, 'm>, members: &[Member<'m>]) {
    let (builder, ty) = (editor.builder, message_type(editor, members));
    let earliest = members.iter().min_by_key(|member| member.position).expect("there are several");
    builder.before(earliest.access.instruction);
    let (pointer, _) = earliest.access.displaced(builder, members[0].offset - earliest.offset, ty);
    let whole = builder.load(ty, pointer, members[0].access.alignment());
    editor.context.applied(whole, || format!("merged {} loads into one message", members.len()));
    editor.context.count("loads merged", members.len());
    for member in members {
        let old = member.access.instruction;
        builder.before(old);
        let part = builder.bitcast(builder.read_region(whole, member.region(&members[0], ty)), old.ty());
        part.take_name(old);
        editor.module.replace_uses(old, part);
        editor.bypass(member.access.address());
        editor.module.erase(old);
    }
}

fn merge_stores<'m>(editor: &Editor<'_, 'm>, members: &[Member<'m>]) {
    let (builder, ty) = (editor.builder, message_type(editor, members));
    let mut in_order = members.to_vec();
    in_order.sort_by_key(|member| member.position);
    let whole = in_order.iter().fold(ty.undef(), |whole, member| {
        builder.before(member.access.instruction);
        let region = member.region(&members[0], ty);
        builder.write_region(whole, builder.bitcast(member.access.data(), ty.scalar().vector(region.lanes)), region)
    });
    let (pointer, alignment) = members[0].access.displaced(builder, 0, ty);
    let store = builder.store(whole, pointer, alignment);
    editor.context.applied(store, || format!("merged {} stores into one message", members.len()));
    editor.context.count("stores merged", members.len());
    for member in members {
        editor.bypass(member.access.address());
        editor.module.erase(member.access.instruction);
    }
}
