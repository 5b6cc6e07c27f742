#define LANES 8
#include "kernel.h"
// Poly1305 blocks, in five limbs of 26 bits.
#define LIMB 0x3ffffff
KERNEL(poly1305, u32, u32) {
  u32 r[5], h[5];
  UNROLL(k, 5) r[k] = in[k] & LIMB, h[k] = 0;
  REPEAT {
    u64 carry = 0;
    u32 sum[5];
    UNROLL(k, 5) sum[k] = h[k] + (in[5 * i + 5 + k] & LIMB);
    UNROLL(k, 5) {
      UNROLL(j, 5) carry += AS(u64, sum[j]) * AS(u64, j <= k ? r[(k - j + 5) % 5] : r[(k - j + 5) % 5] * 5);
      h[k] = AS(u32, carry) & LIMB, carry >>= 26;
    }
    carry = carry * 5 + AS(u64, h[0]);
    h[0] = AS(u32, carry) & LIMB, h[1] += AS(u32, carry >> 26);
  }
  UNROLL(k, 5) out[k] = h[k];
}
