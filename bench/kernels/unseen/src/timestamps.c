#define LANES 8
#include "kernel.h"
// Decodes timestamps from zigzag-coded differences of differences.
KERNEL(timestamps, u64, u32) {
  u64 time = AS(u64, in[0]) << 20, step = AS(u64, in[1]);
  REPEAT {
    u32 code = in[2 + i];
    step += (u64)AS(i64, (i32)(code >> 1 ^ -(code & 1)));
    out[i] = time += step;
  }
}
