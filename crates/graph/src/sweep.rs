//! Walks from users to operands.

/// The items that may have something to pass on to their operands, from the last to the first.
///
/// Operands come first but for what a loop carries back, so one sweep in the order of memory does nearly all.
pub struct Sweep {
    unswept: usize,
    /// Items that changed after the sweep had passed them.
    late: Vec<usize>,
}

impl Sweep {
    pub fn new(items: usize) -> Self {
        Self { unswept: items, late: Vec::new() }
    }

    /// Says that `item` has something new to pass on.
    pub fn wake(&mut self, item: usize) {
        if item >= self.unswept {
            self.late.push(item);
        }
    }
}

impl Iterator for Sweep {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.late.pop().or_else(|| {
            self.unswept = self.unswept.checked_sub(1)?;
            Some(self.unswept)
        })
    }
}
