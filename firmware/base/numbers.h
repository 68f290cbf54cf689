// Arithmetic. The core cannot divide, and the chip's divider is Kaluma's, so `/` and `%` do not link.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
// Compiled code calls it all the time. See kernel.ld.
#define BUSY __attribute__((section(".text.busy")))
#define OUT_OF_LINE static __attribute__((noinline))

INLINE int lesser(int a, int b) { return a < b ? a : b; }
INLINE int greater(int a, int b) { return a > b ? a : b; }
INLINE int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }
INLINE bool within(int value, int low, int high) { return (unsigned)(value - low) <= (unsigned)(high - low); }

// Further than anything reaches, yet near enough that adding a position or a size cannot overflow.
#define FAR_PIXELS (1 << 30)

INLINE int saturate(int64_t pixels) {
  return pixels < -FAR_PIXELS ? -FAR_PIXELS : pixels > FAR_PIXELS ? FAR_PIXELS : (int)pixels;
}

// Divisors must be positive.
uint32_t divide(uint32_t value, uint32_t divisor);
int floorDivide(int value, int divisor);

// From 0 up to the period, for negative values too.
INLINE int wrap(int value, int period) {
  return (unsigned)value < (unsigned)period ? value : value - floorDivide(value, period) * period;
}

// Folds a word into a hash. For either argument fixed, no two values of the other give the same result.
INLINE uint32_t mix(uint32_t hash, uint32_t word) {
  hash = (hash ^ word) * 0x9e3779b1u;
  return hash ^ (hash >> 15);
}
