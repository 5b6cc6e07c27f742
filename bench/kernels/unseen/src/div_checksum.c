#define LANES 32
#include "kernel.h"
// The mod-97 check digits of a long number, sixteen digits at a time.
KERNEL(div_checksum, u32, u64) {
  u64 rest = 0;
  REPEAT rest = (rest * 10000000000000000ul + in[i] % 10000000000000000ul) % 97;
  out[0] = AS(u32, 98 - rest);
}
