#define LANES 32
#include "kernel.h"
// The Threefry-2x64 counter-based generator, at 13 rounds.
KERNEL(threefry, u64, u64) {
  const int turns[8] = {16, 42, 12, 31, 16, 32, 24, 21};
  u64 key[3] = {in[0], in[1], in[0] ^ in[1] ^ 0x1bd11bdaa9fc1a22ul};
  REPEAT {
    u64 x = key[0] + i, y = key[1];
    UNROLL(k, 13) {
      x += y, y = rotl(y, turns[k % 8]) ^ x;
      if (k % 4 == 3) x += key[(k / 4 + 1) % 3], y += key[(k / 4 + 2) % 3] + (unsigned long)(k / 4 + 1);
    }
    out[2 * i] = x, out[2 * i + 1] = y;
  }
}
