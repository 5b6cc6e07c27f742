//! Lowers the `getelementptr`s of one function, and folds its `ptrtoint`s.

use crate::kept::Kept;
use crate::offsets::{Term, Terms};
use crate::{casts, offsets};
use genx::llvm::{Block, Builder, Cfg, Function, Module, Opcode, Type, Value, ValueMap, ValueSet};
use genx_pass::Context;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub fn lower<'m>(builder: &Builder<'m>, function: Function<'m>, kept: &Kept<'m>, context: &Context) {
    let cfg = Cfg::new(function);
    let mut walk = Walk {
        module: builder.module(),
        builder,
        cfg: &cfg,
        kept,
        context,
        addresses: ValueMap::default(),
        links: ValueMap::default(),
        plain_constants: ValueSet::default(),
        bypassed: Vec::new(),
        lowered: 0,
        folded: 0,
    };
    let unreachable = function.blocks().filter(|&block| !cfg.is_reachable(block));
    for block in cfg.order().iter().copied().chain(unreachable) {
        for instruction in block.instructions() {
            walk.visit(instruction, block);
        }
    }
    context.count("getelementptrs lowered", walk.lowered);
    context.count("pointer casts folded", walk.folded);
    // A debugger would lose a variable with the value that describes it.
    walk.module.erase_unused(walk.bypassed, |value| !value.is_described() && value.is_removable());
}

struct Walk<'a, 'm> {
    module: &'m Module,
    builder: &'a Builder<'m>,
    cfg: &'a Cfg<'m>,
    kept: &'a Kept<'m>,
    context: &'a Context,
    /// The latest `ptrtoint` made of each base.
    addresses: ValueMap<'m, Value<'m>>,
    /// The address of each `getelementptr` that waits for the one that uses it.
    links: ValueMap<'m, Value<'m>>,
    /// Constant expressions that hold nothing to lower.
    plain_constants: ValueSet<'m>,
    /// What may have lost its last use.
    bypassed: Vec<Value<'m>>,
    lowered: usize,
    folded: usize,
}

impl<'m> Walk<'_, 'm> {
    fn visit(&mut self, instruction: Value<'m>, block: Block<'m>) {
        self.lower_constant_operands(instruction);
        match instruction.opcode() {
            Some(Opcode::GetElementPtr) => match self.kept.get(&instruction) {
                Some(reason) => self.context.missed(instruction, || format!("not lowered: it points into {reason}")),
                None => {
                    self.builder.before(instruction);
                    let address = self.lower_gep(instruction, instruction.operand(0), block);
                    // A link in a chain needs no pointer of its own.
                    let is_link = instruction.only_user().is_some_and(|user| user.is(Opcode::GetElementPtr));
                    if is_link && !instruction.is_described() {
                        self.links.insert(instruction, address);
                    } else {
                        self.replace(instruction, self.builder.cast(Opcode::IntToPtr, address, instruction.ty()));
                    }
                }
            },
            Some(Opcode::PtrToInt) => self.fold_cast(instruction),
            _ => {}
        }
    }

    /// The address that `gep` gives when its base is `base`.
    fn lower_gep(&mut self, gep: Value<'m>, base: Value<'m>, block: Block<'m>) -> Value<'m> {
        let address = casts::address_type(self.module, gep.ty());
        let mut terms = offsets::of(self.module, gep, address.scalar());
        self.bypassed.push(base);
        let base = casts::strip(self.module, base);
        terms.insert(0, Term { index: self.address_of(base, block), scale: 1 });

        if let Some(header) = self.cfg.loop_of(block) {
            terms = self.invariants_first(terms, base, header, address.scalar());
        }
        // Scalars are summed before they are spread over lanes.
        if address.is_vector() {
            terms.sort_by_key(|term| term.index.ty().is_vector());
        }
        self.lowered += 1;
        offsets::sum(self.builder, &terms, address)
    }

    /// Orders the terms for the driver to hoist the sum of the invariant ones. The first term stands for `base`.
    fn invariants_first(
        &mut self,
        terms: Terms<'m>,
        base: Value<'m>,
        header: Block<'m>,
        address: Type<'m>,
    ) -> Terms<'m> {
        let (cfg, base_address) = (self.cfg, terms[0].index);
        let varies = |value: Value<'m>| cfg.varies_in(header, if value == base_address { base } else { value });
        let mut parts = Terms::new();
        for term in terms {
            match term.addends(address) {
                Some([x, y]) if term.index != base_address && varies(x.index) != varies(y.index) && !varies(base) => {
                    self.bypassed.push(term.index);
                    parts.extend([x, y]);
                }
                _ => parts.push(term),
            }
        }
        parts.sort_by_key(|term| varies(term.index));
        parts
    }

    fn address_of(&mut self, base: Value<'m>, block: Block<'m>) -> Value<'m> {
        if let Some(address) = self.links.remove(&base) {
            return address;
        }
        if let Some(&address) = self.addresses.get(&base).filter(|address| address.block() == Some(block)) {
            return address;
        }
        let ty = casts::address_type(self.module, base.ty());
        if let Some(integer) = casts::integer_behind(self.module, base, ty) {
            return self.builder.resize(integer, ty, false);
        }
        if base.is_constant() {
            return self.unfolded_cast(Opcode::PtrToInt, base, ty);
        }
        let address = self.builder.cast(Opcode::PtrToInt, base, ty);
        self.addresses.insert(base, address);
        address
    }

    /// A cast that is an instruction even if `value` is a constant, so that no constant expression grows from it.
    fn unfolded_cast(&self, opcode: Opcode, value: Value<'m>, to: Type<'m>) -> Value<'m> {
        let placeholder = self.builder.freeze(value);
        let cast = self.builder.cast(opcode, placeholder, to);
        self.module.replace_uses(placeholder, value);
        self.module.erase(placeholder);
        cast
    }

    fn fold_cast(&mut self, cast: Value<'m>) {
        let pointer = casts::strip(self.module, cast.operand(0));
        let integer = casts::integer_behind(self.module, pointer, cast.ty());
        if integer.is_none() && pointer == cast.operand(0) || integer == Some(cast) {
            return;
        }
        self.builder.before(cast);
        let folded = match integer {
            Some(integer) => self.builder.resize(integer, cast.ty(), false),
            None => self.builder.cast(Opcode::PtrToInt, pointer, cast.ty()),
        };
        self.folded += 1;
        self.bypassed.push(cast.operand(0));
        if integer == Some(folded) {
            self.module.replace_uses(cast, folded);
            self.module.erase(cast);
        } else {
            self.replace(cast, folded);
        }
    }

    fn replace(&self, old: Value<'m>, new: Value<'m>) {
        if new.is_instruction() {
            new.take_name(old);
        }
        self.module.replace_uses(old, new);
        self.module.erase(old);
    }

    fn lower_constant_operands(&mut self, user: Value<'m>) {
        // A phi takes one value from a block, however many edges come from it.
        let mut arrivals = FxHashMap::default();
        for (index, operand) in (0..).zip(user.operands()) {
            if !operand.is_constant_expression() || self.plain_constants.contains(&operand) {
                continue;
            }
            let lowered = match user.incoming_block(index).and_then(Block::terminator) {
                Some(end) => *arrivals.entry(end).or_insert_with(|| self.lower_constant(operand, end)),
                None => self.lower_constant(operand, user),
            };
            match lowered {
                Some(lowered) => self.module.set_operand(user, index, lowered),
                None => _ = self.plain_constants.insert(operand),
            }
        }
    }

    /// Rebuilds before `place` a chain of constant casts and `getelementptr`s, if it has any of the latter.
    fn lower_constant(&mut self, constant: Value<'m>, place: Value<'m>) -> Option<Value<'m>> {
        use Opcode::*;
        let is_link = |link: &Value<'m>| {
            matches!(link.operator(), Some(GetElementPtr | BitCast | AddrSpaceCast | PtrToInt | IntToPtr))
        };
        let links = std::iter::successors(Some(constant).filter(is_link), |link| Some(link.operand(0)).filter(is_link));
        let chain: SmallVec<_, 4> = links.collect();
        let is_lowered = |link: &Value<'m>| link.operator() == Some(GetElementPtr) && !self.kept.contains_key(link);
        let innermost = chain.iter().rposition(is_lowered)?;
        self.builder.before(place);
        let mut value = chain[innermost].operand(0);
        for &link in chain[..=innermost].iter().rev() {
            value = match link.operator()? {
                GetElementPtr => self.builder.cast(IntToPtr, self.lower_gep(link, value, place.block()?), link.ty()),
                PtrToInt if let Some(integer) = casts::integer_behind(self.module, value, link.ty()) => {
                    self.bypassed.push(value);
                    self.builder.resize(integer, link.ty(), false)
                }
                cast => self.builder.cast(cast, value, link.ty()),
            };
        }
        Some(value)
    }
}
