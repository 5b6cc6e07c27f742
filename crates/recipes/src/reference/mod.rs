//! The forms that Intel's tests check, where they differ from ours. The order of the operations is part of the form.

mod add;
mod compare;
mod shift;

pub use add::{Sum, add, saturating_add, saturating_add_to_word, sub};
pub use compare::{abs, compare, compare_as_last_step};
pub use shift::{Counts, shift, shift_far, shift_near};
