//! Changes to loops.
