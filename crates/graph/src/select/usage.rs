//! How each node is used, which decides the form that it is best computed in.

use super::Nodes;
use crate::graph::{Id, Kind, Output, Storage};
use crate::sweep::Sweep;
use genx_recipes::Op;
use rustc_hash::FxHashMap;

/// Folding recurses, so a chain of nodes with one user each is cut at this length.
const DEEPEST_FOLD: u8 = 24;

/// The form that users need. Later ones ask for more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Want {
    /// Each user reads one 16-bit half.
    #[default]
    Halves,
    /// An operand, which may extend a narrow value for free.
    Operand,
    Register,
    /// Every other word of a 64-bit vector, which the last instruction should write directly.
    Interleaved,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub users: u32,
    /// The last node that reads it, unless it lives on outside its block.
    pub last_user: Option<Id>,
    pub want: Want,
    /// Its one user is in its block, and may compute it in any way.
    pub is_foldable: bool,
    /// The other word of the same product, if one instruction should give both.
    pub partner: Option<Id>,
}

pub fn analyze(graph: &Nodes, outputs: &[Output]) -> Vec<Usage> {
    let mut usage = vec![Usage::default(); graph.nodes.len()];
    let mut escapes = vec![false; usage.len()];
    let mut sweep = Sweep::new(usage.len());
    let note = |usage: &mut [Usage], sweep: &mut Sweep, id: Id, want: Want| {
        let entry = &mut usage[id.index()];
        (entry.users, entry.want) = (entry.users + 1, entry.want.max(want));
        if entry.users == 1 {
            sweep.wake(id.index());
        }
    };
    for output in outputs {
        escapes[output.id.index()] = true;
        let want = match output.storage {
            Storage::Interleaved => Want::Interleaved,
            Storage::Narrow { .. } => Want::Operand,
            Storage::Word | Storage::Merged | Storage::Flag => Want::Register,
        };
        note(&mut usage, &mut sweep, output.id, want);
    }
    while let Some(user) = sweep.next().map(|index| Id(index as u32)) {
        if usage[user.index()].users == 0 {
            continue;
        }
        let node = &graph[user];
        if let Kind::Input(number) = node.kind {
            for &source in &graph.inputs[number as usize].sources {
                escapes[source.index()] = true;
                note(&mut usage, &mut sweep, source, Want::Register);
            }
        }
        for (position, &id) in node.operands.iter().enumerate().filter(|&(_, &id)| id != Id::ZERO) {
            note(&mut usage, &mut sweep, id, want_of(graph, user, position));
            escapes[id.index()] |= graph[id].place.block != node.place.block;
            usage[id.index()].last_user = usage[id.index()].last_user.max(Some(user));
        }
    }

    pair_products(graph, &mut usage);

    let mut depths = vec![0; usage.len()];
    for (index, node) in graph.nodes.iter().enumerate() {
        let depth = 1 + node.operands.iter().fold(0, |depth: u8, id| depth.max(depths[id.index()]));
        let entry = &mut usage[index];
        entry.last_user = entry.last_user.filter(|_| !escapes[index]);
        entry.is_foldable = entry.users == 1
            && entry.last_user.is_some()
            && entry.partner.is_none()
            && depth < DEEPEST_FOLD
            && !matches!(node.kind, Kind::Input(_) | Kind::Const(_));
        depths[index] = if entry.is_foldable { depth } else { 0 };
    }
    if graph.costs.bfn {
        want_registers_for_bit_functions(graph, &mut usage);
    }
    usage
}

fn want_of(graph: &Nodes, user: Id, position: usize) -> Want {
    use Op::*;
    let Kind::Op(op) = graph[user].kind else { return Want::Operand };
    match (op, graph.as_const(graph[user].operands[1])) {
        (Shl | LShr | AShr, Some(16..)) | (And, Some(..=0xffff)) => Want::Halves,
        (Funnel, _) if position == 2 => Want::Operand,
        (MulHighUnsigned | MulHighSigned | Funnel | LeadingZeros | LowestBit | ReverseBits, _) => Want::Register,
        _ => Want::Operand,
    }
}

/// `uimad` gives both words of a product in three instructions and not four, but only for one register of lanes.
fn pair_products(graph: &Nodes, usage: &mut [Usage]) {
    let mut low_words = FxHashMap::default();
    for (node, id) in graph.nodes.iter().zip((0..).map(Id)) {
        let [x, y, _] = node.operands;
        let is_packed = |factor| graph.half_sign(factor).is_none() && !graph.is_interleaved(factor);
        let pays = || {
            usage[id.index()].users > 0 && node.lanes * 4 == graph.costs.register_bytes && is_packed(x) && is_packed(y)
        };
        match node.kind {
            Kind::Op(Op::Mul) if pays() => drop(low_words.insert((x, y, node.place.block), id)),
            Kind::Op(Op::MulHighUnsigned | Op::MulHighSigned) if pays() => {
                if let Some(low) = low_words.remove(&(x, y, node.place.block)) {
                    (usage[low.index()].partner, usage[id.index()].partner) = (Some(id), Some(low));
                }
            }
            _ => {}
        }
    }
}

/// `bfn` does not extend its operands.
fn want_registers_for_bit_functions(graph: &Nodes, usage: &mut [Usage]) {
    for id in (0..usage.len() as u32).map(Id) {
        if let Some(user) = usage[id.index()].last_user
            && usage[id.index()].is_foldable
            && graph.is_logic(id)
            && graph.is_logic(user)
            && graph.half_sign(id).is_none()
        {
            for operand in [id, user].into_iter().flat_map(|id| graph[id].operands) {
                usage[operand.index()].want = usage[operand.index()].want.max(Want::Register);
            }
        }
    }
}
