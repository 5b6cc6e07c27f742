#define LANES 16
#include "kernel.h"
// The encoding step of rANS with a 64-bit state and 16-bit probabilities.
KERNEL(div_rans, u32, u32) {
  u64 state = 1ul << 31;
  REPEAT {
    u64 frequency = AS(u64, in[i] & 0x7fff) + 1, start = AS(u64, in[i] >> 17);
    out[i] = AS(u32, state);
    state = pick(state >= frequency << 47, state >> 32, state);
    state = (state / frequency << 16) + state % frequency + start;
  }
  out[8] = AS(u32, state), out[9] = AS(u32, state >> 32);
}
