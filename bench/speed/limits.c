// Prints what one thread can do: `limits bytes` reads memory, and `limits operations` multiplies and adds 8-bit integers.
// The line is the amount, the seconds on the wall and the processor's seconds. The amount is 0 with no such instruction.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if defined(__AVX512VNNI__)
#define DOT(n) "vpdpbusd %%zmm14, %%zmm15, %%zmm" #n "\n"
#define OPERATIONS 128
#elif defined(__AVXVNNI__)
#define DOT(n) "%{vex%} vpdpbusd %%ymm14, %%ymm15, %%ymm" #n "\n"
#define OPERATIONS 64
#elif defined(__ARM_FEATURE_DOTPROD)
#define DOT(n) "sdot v2" #n ".4s, v30.16b, v31.16b\n"
#define OPERATIONS 32
#else
#define DOT(n) ""
#define OPERATIONS 0
#endif

static double seconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

int main(int count, char **arguments) {
  // Far more than any cache holds.
  const size_t size = count > 1 && strcmp(arguments[1], "bytes") == 0 ? 512 << 20 : 0;
  uint64_t *words = malloc(size);
  memset(words, 1, size);
  double amount = 0, wall = seconds(CLOCK_MONOTONIC), processor = seconds(CLOCK_PROCESS_CPUTIME_ID);
  for (int pass = 0; pass < 8 && size > 0; pass++) {
    uint64_t sum = 0;
    for (size_t at = 0; at < size / sizeof *words; at++) sum += words[at];
    __asm__ volatile("" : : "r"(sum), "r"(words) : "memory");
    amount += size;
  }
  if (size == 0) {
    // Ten sums that do not wait for one another.
    const long turns = 100000000;
    for (long turn = 0; turn < turns; turn++)
      __asm__ volatile(DOT(0) DOT(1) DOT(2) DOT(3) DOT(4) DOT(5) DOT(6) DOT(7) DOT(8) DOT(9) : : : "memory");
    amount = 10.0 * OPERATIONS * turns;
  }
  wall = seconds(CLOCK_MONOTONIC) - wall;
  processor = seconds(CLOCK_PROCESS_CPUTIME_ID) - processor;
  printf("%.0f %f %f\n", amount, wall, processor);
}
