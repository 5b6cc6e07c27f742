#define LANES 32
#include "kernel.h"
// The legal moves on an Othello bitboard, by parallel-prefix fills.
INLINE u64 both_ways(u64 own, u64 run, int step) {
  u64 up = run & own << step, down = run & own >> step, pair = run & run << step;
  up |= run & up << step, down |= run & down >> step;
  UNROLL(k, 2) up |= pair & up << 2 * step, down |= pair >> step & down >> 2 * step;
  return up << step | down >> step;
}
KERNEL(othello, u64, u64) {
  REPEAT {
    u64 own = in[2 * i], other = in[2 * i + 1] & ~own, inner = other & 0x7e7e7e7e7e7e7e7eul;
    u64 moves = both_ways(own, inner, 1) | both_ways(own, other, 8) | both_ways(own, inner, 7) | both_ways(own, inner, 9);
    out[i] = moves & ~(own | other);
  }
}
