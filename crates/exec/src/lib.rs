//! Runs GenX kernels on the CPU and compares them.
