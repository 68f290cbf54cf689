#include "engine/integer-text.h"

// Up to here a product with 2^19 / 10, rounded up, neither overflows nor rounds wrongly.
#define MOST_BY_PRODUCT 0xffff

uint8_t *spellUnsigned(uint32_t number, uint8_t *end) {
  do {
    uint32_t tenth = number * 52429 >> 19;
    if (number > MOST_BY_PRODUCT) {
      // A tenth is 0.000110011... in binary. The sum is short by at most one.
      tenth = (number >> 1) + (number >> 2);
      tenth += tenth >> 4;
      tenth += tenth >> 8;
      tenth = (tenth + (tenth >> 16)) >> 3;
      tenth += number - tenth * 10 > 9;
    }
    *--end = '0' + number - tenth * 10;
    number = tenth;
  } while (number);
  return end;
}

uint8_t *spellSigned(int number, uint8_t *end) {
  uint8_t *start = spellUnsigned(number < 0 ? -number : number, end);
  if (number < 0) *--start = '-';
  return start;
}

// `ecma_uint32_to_utf8_string`, which divides twice for each digit.
uint32_t writeIndex(uint32_t index, uint8_t *out, uint32_t roomBytes) {
  const uint8_t *start = spellUnsigned(index, out + roomBytes);
  uint32_t bytes = out + roomBytes - start;
  for (uint32_t done = 0; done < bytes; done++) out[done] = start[done];
  return bytes;
}
