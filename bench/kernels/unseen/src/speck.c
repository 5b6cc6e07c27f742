#define LANES 32
#include "kernel.h"
// Four rounds of the Speck128 cipher.
KERNEL(speck, u64, u64) {
  u64 x = in[0], y = in[1];
  REPEAT UNROLL(k, 4) x = (rotr(x, 8) + y) ^ in[2 + 4 * i + k], y = rotl(y, 3) ^ x;
  out[0] = x, out[1] = y;
}
