#define LANES 32
#include "kernel.h"
// Transposes an 8x8 matrix of bits.
KERNEL(transpose, u64, u64) {
  REPEAT {
    u64 x = in[i], t;
    t = (x ^ x >> 7) & 0x00aa00aa00aa00aaul, x ^= t ^ t << 7;
    t = (x ^ x >> 14) & 0x0000cccc0000ccccul, x ^= t ^ t << 14;
    t = (x ^ x >> 28) & 0x00000000f0f0f0f0ul, x ^= t ^ t << 28;
    out[i] = x;
  }
}
