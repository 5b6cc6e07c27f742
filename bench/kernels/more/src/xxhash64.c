#define LANES 8
#include "kernel.h"
// XXH64 of 32 bytes in each lane.
#define P1 0x9e3779b185ebca87ul
#define P2 0xc2b2ae3d27d4eb4ful
#define P3 0x165667b19e3779f9ul
#define P4 0x85ebca77c2b2ae63ul
INLINE u64 absorb(u64 sum, u64 word) { return rotl(sum + word * P2, 31) * P1; }
KERNEL(xxhash64, u64, u64) {
  u64 seed = in[0];
  REPEAT {
    u64 a = absorb(seed + P1 + P2, in[4 * i + 1]), b = absorb(seed + P2, in[4 * i + 2]);
    u64 c = absorb(seed, in[4 * i + 3]), d = absorb(seed - P1, in[4 * i + 4]);
    u64 h = rotl(a, 1) + rotl(b, 7) + rotl(c, 12) + rotl(d, 18), parts[4] = {a, b, c, d};
    UNROLL(k, 4) h = (h ^ absorb(0, parts[k])) * P1 + P4;
    h += 32;
    h = (h ^ h >> 33) * P2;
    h = (h ^ h >> 29) * P3;
    out[i] = h ^ h >> 32;
  }
}
