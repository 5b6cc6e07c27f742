//! Running a module on the CPU.
