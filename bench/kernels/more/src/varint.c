#define LANES 32
#include "kernel.h"
// Decodes a zigzag LEB128 number of up to eight bytes, and keeps a running total and its peak.
KERNEL(varint, u64, u64) {
  u64 total = 0, peak = 0;
  REPEAT {
    u64 word = in[i], stops = ~word & 0x8080808080808080ul, x = word & (stops ^ (stops - 1));
    x = (x & 0x007f007f007f007ful) | (x & 0x7f007f007f007f00ul) >> 1;
    x = (x & 0x00003fff00003ffful) | (x & 0x3fff00003fff0000ul) >> 2;
    x = (x & 0x000000000ffffffful) | (x & 0x0fffffff00000000ul) >> 4;
    total += x >> 1 ^ -(x & 1);
    peak = pick((i64)total > (i64)peak, total, peak);
    out[i] = total;
  }
  out[8] = peak;
}
