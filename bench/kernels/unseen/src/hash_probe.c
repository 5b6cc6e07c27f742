#define LANES 16
#include "kernel.h"
// Fibonacci hashing, and two linear probes of a table.
KERNEL(hash_probe, u32, u64) {
  const GLOBAL unsigned *table = (const GLOBAL unsigned *)in;
  REPEAT {
    u64 slot = in[i] * 0x9e3779b97f4a7c15ul >> 52;
    out[i] = gather(table, (i64)slot) ^ gather(table, (i64)((slot + 1) & 4095));
  }
}
