#define LANES 8
#include "kernel.h"
// Four rounds of the Philox-2x64 generator.
KERNEL(philox, u64, u64) {
  REPEAT {
    u64 x = in[1 + i], y = i, key = in[0];
    UNROLL(k, 4) {
      u64 high = mulhi(x, 0xd2b74407b1ce6e93ul), low = x * 0xd2b74407b1ce6e93ul;
      x = high ^ key ^ y, y = low, key += 0x9e3779b97f4a7c15ul;
    }
    out[2 * i] = x, out[2 * i + 1] = y;
  }
}
