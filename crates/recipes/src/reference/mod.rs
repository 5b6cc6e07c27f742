//! The forms that Intel's tests check, where they differ from ours.
