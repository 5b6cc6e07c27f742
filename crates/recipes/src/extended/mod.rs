//! Division, conversions, bit counts, and arithmetic that overflows or saturates.
