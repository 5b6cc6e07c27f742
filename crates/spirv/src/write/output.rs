//! The words written so far, by section.

use crate::format::binary::string_words;
use crate::{Id, Version};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv::{Capability, Decoration, Op};

/// In the order of the module. Capabilities and extensions are worked out last, from these.
#[derive(Clone, Copy)]
pub enum Section {
    Preamble,
    EntryPoints,
    Modes,
    Strings,
    Names,
    Aliasing,
    Decorations,
    Globals,
    Declarations,
    Code,
}

#[derive(Default)]
pub struct Output {
    pub sections: [Vec<u32>; Section::Code as usize + 1],
    pub last_id: Id,
    /// Those that no instruction's grammar asks for.
    pub capabilities: Vec<Capability>,
    /// A version that no instruction's grammar asks for, with what does.
    pub least_version: Option<(Version, &'static str)>,
    /// An instruction whose words could not be counted in 16 bits.
    pub too_long: Option<Op>,
    /// Where in `Globals` each id is defined.
    definitions: FxHashMap<Id, usize>,
    shared: FxHashMap<SmallVec<u32, 4>, Id>,
    said: FxHashSet<SmallVec<u32, 4>>,
    strings: FxHashMap<String, Id>,
}

impl Output {
    pub fn new_id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    pub fn section(&mut self, section: Section) -> &mut Vec<u32> {
        &mut self.sections[section as usize]
    }

    pub fn require(&mut self, capability: Capability) {
        if !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
        }
    }

    pub fn add(&mut self, section: Section, op: Op, operands: impl IntoIterator<Item = u32>) {
        if !push(self.section(section), op, operands) {
            self.too_long = Some(op);
        }
    }

    /// Adds the instruction unless it is there already.
    pub fn add_once(&mut self, section: Section, op: Op, operands: impl IntoIterator<Item = u32>) {
        let words: SmallVec<_, _> = [op as u32].into_iter().chain(operands).collect();
        if self.said.insert(words.clone()) {
            self.add(section, op, words[1..].iter().copied());
        }
    }

    /// Adds the instruction that defines `id` to the globals.
    pub fn define(&mut self, id: Id, op: Op, operands: impl IntoIterator<Item = u32>) {
        self.definitions.insert(id, self.sections[Section::Globals as usize].len());
        self.add(Section::Globals, op, operands);
    }

    /// The id of a type, or with `ty` of a constant, that is defined once however often it is asked for.
    pub fn shared(&mut self, op: Op, ty: Option<Id>, operands: &[u32]) -> Id {
        let key: SmallVec<_, _> = [op as u32].into_iter().chain(ty).chain(operands.iter().copied()).collect();
        if let Some(&id) = self.shared.get(&key) {
            return id;
        }
        let id = self.new_id();
        self.shared.insert(key, id);
        self.define(id, op, ty.into_iter().chain([id]).chain(operands.iter().copied()));
        id
    }

    /// Has [`Self::shared`] give `id` for this type from now on.
    pub fn share_as(&mut self, id: Id, op: Op, operands: &[u32]) {
        self.shared.insert([op as u32].iter().chain(operands).copied().collect(), id);
    }

    /// The opcode and every operand of a global, or `OpNop`.
    pub fn definition(&self, id: Id) -> (Op, &[u32]) {
        let Some(&start) = self.definitions.get(&id) else { return (Op::Nop, &[]) };
        let words = &self.sections[Section::Globals as usize][start..];
        (Op::from_u32(words[0] & 0xffff).unwrap_or(Op::Nop), &words[1..(words[0] >> 16) as usize])
    }

    pub fn string(&mut self, text: &str) -> Id {
        if let Some(&id) = self.strings.get(text) {
            return id;
        }
        let id = self.new_id();
        self.add(Section::Strings, Op::String, [id].into_iter().chain(string_words(text)));
        self.strings.insert(text.to_owned(), id);
        id
    }

    pub fn name(&mut self, id: Id, name: &str) {
        if !name.is_empty() {
            self.add(Section::Names, Op::Name, [id].into_iter().chain(string_words(name)));
        }
    }

    pub fn decorate(&mut self, id: Id, decoration: Decoration, operands: &[u32]) {
        self.add_once(Section::Decorations, Op::Decorate, [id, decoration as u32].iter().chain(operands).copied());
    }
}

/// Appends an instruction, and says whether all of it fitted.
pub fn push(words: &mut Vec<u32>, op: Op, operands: impl IntoIterator<Item = u32>) -> bool {
    let start = words.len();
    words.push(0);
    words.extend(operands);
    let count = words.len() - start;
    words[start] = (count.min(0xffff) as u32) << 16 | op as u32;
    count <= 0xffff
}
