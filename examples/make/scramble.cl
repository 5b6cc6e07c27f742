typedef unsigned long lanes __attribute__((ext_vector_type(8)));

kernel void scramble(global lanes *out, global const lanes *in) {
  lanes x = in[0] + in[1];
  out[0] = x ^ x >> 32;
}
