//! An optimizer for Intel GPU vector-compute kernels.
