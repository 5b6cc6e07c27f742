#define LANES 16
#include "kernel.h"
// The first eight bits of an integer square root, a bit at a time.
KERNEL(square_root, u64, u64) {
  REPEAT {
    u64 rest = in[i], root = 0;
    UNROLL(k, 8) {
      u64 bit = 1ul << (62 - 2 * k), trial = root + bit;
      i64 fits = rest >= trial;
      rest = pick(fits, rest - trial, rest), root = pick(fits, (root >> 1) + bit, root >> 1);
    }
    out[2 * i] = root, out[2 * i + 1] = rest;
  }
}
