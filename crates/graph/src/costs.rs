/// What a target offers, as far as it decides between forms.
///
/// An instruction takes one issue slot for each register of its widest operand. So above one register's worth of
/// lanes, a 16-bit instruction costs half of a 32-bit one. A 32x32 multiply is two instructions; a 32x16 multiply is
/// one, with or without an addend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Costs {
    pub register_bytes: u32,
    pub add3: bool,
    pub bfn: bool,
    pub rotate: bool,
}

impl Costs {
    pub(crate) fn slots(self, lanes: u32, bits: u32) -> u32 {
        (lanes * bits / 8).div_ceil(self.register_bytes)
    }

    pub(crate) fn halves_are_cheaper(self, lanes: u32) -> bool {
        self.slots(lanes, 16) < self.slots(lanes, 32)
    }

    /// Whether a 16-bit multiply-add can write every other word. The targets with `add3` can.
    pub(crate) fn has_strided_mad(self) -> bool {
        self.add3
    }

    /// How many top bits a sum of `terms` 64-bit values should find its carries from, or `None` to find them one by one.
    pub fn top_bits_for_carries(self, terms: u32, lanes: u32) -> Option<u32> {
        let (word, half) = (self.slots(lanes, 32), self.slots(lanes, 16));
        let adds = |terms: u32| if self.add3 { terms / 2 } else { terms - 1 };
        let one_by_one = (terms - 1) * word * if self.add3 { 3 } else { 4 };
        let both_sums = (adds(terms) + adds(terms + 1)) * word;
        // The first instruction that reads only top bits takes fewer of them than the rest.
        let by_bytes = both_sums + (terms + 1) * half;
        let by_halves = both_sums + (1 + adds(terms)) * word;
        let choices = [(one_by_one, None), (by_bytes, Some(8)), (by_halves, Some(16))];
        choices
            .into_iter()
            .filter(|(_, bits)| bits.is_none() || lanes > 1 && terms > 2)
            .min_by_key(|&(cost, _)| cost)?
            .1
    }
}
