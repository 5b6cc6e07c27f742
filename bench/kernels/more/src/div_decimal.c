#define LANES 8
#include "kernel.h"
// Prices in millionths: applies a rate in basis points, rounds to cents, and splits the result for printing.
KERNEL(div_decimal, i32, i64) {
  REPEAT {
    i64 price = in[2 * i] >> 18, rate = in[2 * i + 1] & 0x3fff;
    i64 gross = price + price * rate / 10000, half = (i64)pick(gross < 0, -(u64)5000, 5000);
    i64 cents = (gross + half) / 10000;
    out[2 * i] = AS(i32, cents / 100), out[2 * i + 1] = AS(i32, cents % 100);
  }
}
