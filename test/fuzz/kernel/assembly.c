// The kernel's assembly loops in C. Each touches the same memory, and insists on what the original assumes.
#include "display/color.h"
#include "display/draw.h"
#include "machine.h"

INLINE uint16_t *below(const uint16_t *pixels, int rows, const Blit *blit) {
  return (uint16_t *)((uintptr_t)pixels + rows * blit->pitchBytes);
}

void blitColumns(uint16_t *to, const uint8_t *from, int columns, const Blit *blit) {
  REQUIRE(within(columns, 1, BLIT_COLUMNS) && blit->rows > 0);
  for (int y = 0; y < blit->rows; y++) {
    for (int x = 0; x < columns; x++) {
      int index = from[y * blit->stepY + x * blit->stepX];
      if (index != blit->key) below(to, y, blit)[x] = blit->palette[index];
    }
  }
}

void copyColumns(uint16_t *to, const uint16_t *from, int columns, const Blit *blit) {
  REQUIRE(columns >= 8 && blit->rows > 0 && !((to - from) & 1) && !(blit->pitchBytes & 3));
  for (int y = 0; y < blit->rows; y++) {
    for (int x = 0; x < (columns == 8 ? 8 : 16); x++) below(to, y, blit)[x] = below(from, y, blit)[x];
  }
}

void fillPixels(uint16_t *to, int count, uint32_t color) {
  REQUIRE(count > 0 && color <= 0xffff);
  while (count--) *to++ = color;
}

void narrowPixels(uint16_t *pixels, int count) {
  REQUIRE(count > 0 && !((uintptr_t)pixels & 3));
  for (int i = 0; i < ((count + 15) & ~15); i++) {
    uint32_t color = swapBytes(pixels[i]);
    pixels[i] = (color >> 4 & 0xf00) | (color >> 3 & 0xf0) | (color >> 1 & 0xf);
  }
}

const uint8_t *gather(uint8_t *to, const uint8_t *end, const Ray *ray, const uint8_t **first) {
  REQUIRE(to < end);
  *first = NULL;
  for (uint32_t u = ray->u, v = ray->v; to != end; to++, u += ray->stepU, v += ray->stepV) {
    bool onFrame = u >> 16 < ray->width && v >> 16 < ray->height;
    if (!onFrame && *first) break;
    if (!onFrame) continue;
    if (!*first) *first = to;
    *to = ray->pixels[(int)(u >> 16) * ray->stepX + (int)(v >> 16) * ray->stepY];
  }
  if (!*first) *first = to;
  return to;
}

int addCodes(Decoder *decoder, int16_t *sums, int count, int volume) {
  REQUIRE(count > 0 && within(decoder->stepIndex, 0, SoundFormat_MaxStepIndex));
  int sample = 0;
  for (; count--; decoder->halfByte++) {
    int code = *(const uint8_t *)(uintptr_t)(decoder->halfByte >> 1) >> (decoder->halfByte & 1) * 4;
    int size = code & 7, change = (adpcmSteps[decoder->stepIndex] * (2 * size + 1)) >> 3;
    decoder->predictor = clamp(decoder->predictor + (code & 8 ? -change : change), INT16_MIN, INT16_MAX);
    decoder->stepIndex = clamp(decoder->stepIndex + (size > 3 ? 2 * size - 6 : -1), 0, SoundFormat_MaxStepIndex);
    sample = (decoder->predictor * volume) >> 10;
    *sums++ += sample;
  }
  return sample;
}
