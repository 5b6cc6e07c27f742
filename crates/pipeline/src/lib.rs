//! The pass registry, presets, the pipeline grammar and config files.
