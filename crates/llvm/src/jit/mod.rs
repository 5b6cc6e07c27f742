//! Machine code for this CPU, and what it takes to run a GPU module there.

mod calls;
mod engine;
mod facts;

pub use engine::Engine;
pub use facts::{Promises, UNPICKED_LANE_IS_POISON};
