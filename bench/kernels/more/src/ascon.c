#define LANES 16
#include "kernel.h"
// Rounds of the Ascon permutation.
KERNEL(ascon, u64, u64) {
  u64 a = in[0], b = in[1], c = in[2], d = in[3], e = in[4];
  REPEAT {
    c ^= (unsigned long)((15 - (i & 15)) << 4 | (i & 15));
    a ^= e, e ^= d, c ^= b;
    u64 p = a ^ (~b & c), q = b ^ (~c & d), r = c ^ (~d & e), s = d ^ (~e & a), t = e ^ (~a & b);
    q ^= p, p ^= t, s ^= r, r = ~r;
    a = p ^ rotr(p, 19) ^ rotr(p, 28), b = q ^ rotr(q, 61) ^ rotr(q, 39), c = r ^ rotr(r, 1) ^ rotr(r, 6);
    d = s ^ rotr(s, 10) ^ rotr(s, 17), e = t ^ rotr(t, 7) ^ rotr(t, 41);
  }
  out[0] = a, out[1] = b, out[2] = c, out[3] = d, out[4] = e;
}
