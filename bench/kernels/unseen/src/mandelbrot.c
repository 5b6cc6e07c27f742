#define LANES 8
#include "kernel.h"
// Steps of the Mandelbrot iteration in Q4.28, counting those that stay in bounds.
KERNEL(mandelbrot, i32, i32) {
  i32 x = 0, y = 0, steps = 0, real = in[0] >> 2, imaginary = in[1] >> 2;
  REPEAT {
    i64 xx = AS(i64, x) * AS(i64, x), yy = AS(i64, y) * AS(i64, y), xy = AS(i64, x) * AS(i64, y);
    steps -= AS(i32, (u64)xx + (u64)yy < 4ul << 56);
    x = (i32)(AS(u32, (xx - yy) >> 28) + (u32)real), y = (i32)(AS(u32, xy >> 27) + (u32)imaginary);
  }
  out[0] = steps;
}
