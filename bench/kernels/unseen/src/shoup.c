#define LANES 16
#include "kernel.h"
// Shoup's multiplication by a fixed factor, modulo a 62-bit prime.
KERNEL(shoup, u64, u64) {
  const unsigned long prime = 0x3fffffffffffffc7ul;
  u64 factor = in[0] >> 3, scaled = in[1];
  REPEAT {
    u64 x = in[2 + i], rest = x * factor - mulhi(x, scaled) * prime;
    out[i] = pick(rest >= prime, rest - prime, rest);
  }
}
