#define LANES 16
#include "kernel.h"
// The 128-bit MurmurHash3, a block at a time.
KERNEL(murmur3, u64, u64) {
  u64 a = in[0], b = in[1];
  REPEAT {
    a ^= rotl(in[2 * i + 2] * 0x87c37b91114253d5ul, 31) * 0x4cf5ad432745937ful;
    a = (rotl(a, 27) + b) * 5 + 0x52dce729;
    b ^= rotl(in[2 * i + 3] * 0x4cf5ad432745937ful, 33) * 0x87c37b91114253d5ul;
    b = (rotl(b, 31) + a) * 5 + 0x38495ab5;
  }
  out[0] = a, out[1] = b;
}
