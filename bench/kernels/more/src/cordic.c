#define LANES 16
#include "kernel.h"
// CORDIC rotation in Q2.62, with angles in 2^-64 of a turn.
KERNEL(cordic, i64, u64) {
  const unsigned long angles[6] = {0x2000000000000000, 0x12e4051d9df30866, 0x09fb385b5ee39e8e,
                                   0x051111d41ddd9a1b, 0x028b0d430e589aed, 0x0145d7e159046278};
  REPEAT {
    i64 x = 0x26dd3b6a10d7969a, y = 0;
    u64 rest = (u64)((i64)in[i] >> 1);
    UNROLL(k, 6) {
      i64 back = (i64)rest < 0, dx = y >> k, dy = x >> k;
      x -= (dx ^ back) - back, y += (dy ^ back) - back;
      rest = pick(back, rest + angles[k], rest - angles[k]);
    }
    out[2 * i] = x, out[2 * i + 1] = y;
  }
}
