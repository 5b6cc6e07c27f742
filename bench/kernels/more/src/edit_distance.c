#define LANES 16
#include "kernel.h"
// Myers's bit-parallel edit distance from a pattern of 64 letters to a text over four letters.
KERNEL(edit_distance, u32, u64) {
  u64 low = in[0], high = in[1], text = in[2], plus = ~(u64)0, minus = 0;
  u32 score = 64;
  REPEAT UNROLL(k, 2) {
    u64 equal = ~(low ^ -(text & 1)) & ~(high ^ -(text >> 1 & 1)), down = equal | minus;
    u64 across = (((equal & plus) + plus) ^ plus) | equal, more = minus | ~(across | plus), less = plus & across;
    score += AS(u32, more >> 63) - AS(u32, less >> 63);
    more = more << 1 | 1, less <<= 1;
    plus = less | ~(down | more), minus = more & down, text >>= 2;
    out[2 * i + k] = score;
  }
}
