// Effects, turning and scaling. They stay in flash: each is one small loop, so it misses the cache little.
#include "display/color.h"
#include "display/draw.h"

// Each row of the Bayer matrix, with its first column in the lowest four bits.
static const uint16_t BAYER_ROWS[4] = {0xa280, 0x6e4c, 0x91b3, 0x5d7f};

// Which pixels of a row a dither draws, from (x, y) on: bit 0 first, repeating every four.
static uint32_t ditherMask(int phase, int level, int x, int y) {
  uint32_t thresholds = BAYER_ROWS[(y + (phase >> 2)) & 3], mask = 0;
  for (int column = 0; column < 4; column++) {
    if ((int)((thresholds >> ((x + phase + column) & 3) * 4) & 15) >= level) mask |= 0x11111111u << column;
  }
  return mask;
}

INLINE uint32_t rotated(uint32_t mask) { return mask >> 1 | mask << 31; }
INLINE uint32_t shadowed(uint32_t pixel) { return swapBytes((swapBytes(pixel) >> 1) & 0x7bef); }

void drawEffectFill(const Canvas *canvas, const Area *area, const Fill *fill) {
  for (int y = area->top; y < area->bottom; y++) {
    uint16_t *to = pixelAt(canvas, area->left, y), *end = to + (area->right - area->left);
    if ((fill->head.style & 15) == Effect_Shadow) {
      for (; to != end; to++) *to = shadowed(*to);
      continue;
    }
    uint32_t mask = ditherMask(fill->head.style >> 4, fill->level, area->left, y), color = fill->color;
    for (; to != end; to++, mask = rotated(mask)) {
      if (mask & 1) *to = color;
    }
  }
}

// A flash or a tint is a plain blit through a changed copy of the palette. Gives the palette to use.
static const uint16_t *recolor(const Image *image, uint16_t *copy) {
  int highest = image->stamp & 0xff;
  if (image->effect.kind == Effect_Flash) {
    fillPixels(copy, highest + 1, swapBytes(image->effect.value));
  } else if (image->effect.kind == Effect_Tint) {
    for (int i = highest; i >= 0; i--)
      copy[i] = swapBytes(tinted(swapBytes(image->palette[i]), image->effect.value));
  } else {
    return image->palette;
  }
  return copy;
}

OUT_OF_LINE void shadowRow(uint16_t *to, const uint8_t *from, int count, const Blit *blit) {
  for (int key = blit->key, step = blit->stepX; count; count--, to++, from += step) {
    if (*from != key) *to = shadowed(*to);
  }
}

// A dither draws every fourth pixel from each of up to four starts.
OUT_OF_LINE void ditherRow(uint16_t *to, const uint8_t *from, int count, const Blit *blit) {
  const uint16_t *palette = blit->palette;
  for (int key = blit->key, step = blit->stepX * 4; count > 0; count -= 4, to += 4, from += step) {
    if (*from != key) *to = palette[*from];
  }
}

static void blitEffect(const Canvas *canvas, const Area *area, const uint8_t *from, const Blit *blit,
                       Effect effect) {
  uint16_t *to = pixelAt(canvas, area->left, area->top);
  int columns = area->right - area->left;
  if (effect.kind != Effect_Shadow && effect.kind != Effect_Dither) {
    blitRows(to, from, columns, blit);
    return;
  }
  for (int y = area->top; y < area->bottom; y++, to += canvas->pitch, from += blit->stepY) {
    if (effect.kind == Effect_Shadow) {
      shadowRow(to, from, columns, blit);
      continue;
    }
    uint32_t mask = ditherMask(effect.phase, effect.value, area->left, y);
    for (int x = 0; x < 4; x++) {
      if (mask >> x & 1) ditherRow(to + x, from + x * blit->stepX, columns - x, blit);
    }
  }
}

void drawEffectImage(const Canvas *canvas, const Area *area, const Image *image, const uint8_t *from,
                     Blit *blit) {
  uint16_t palette[256];
  blit->palette = recolor(image, palette);
  blitEffect(canvas, area, from, blit, image->effect);
}

// Pixel art at twice its size is common enough for a loop of its own. `x` counts half pixels into the row.
OUT_OF_LINE void doubleRow(uint16_t *to, const uint16_t *end, const uint8_t *from, int x, const Blit *blit) {
  const uint16_t *palette = blit->palette;
  int key = blit->key;
  if (from[(x + (end - to) - 1) >> 1] != key) to[end - to - 1] = palette[from[(x + (end - to) - 1) >> 1]];
  from += x >> 1;
  if (x & 1) {
    if (*from != key) *to = palette[*from];
    from++;
    to++;
  }
  for (end--; to < end; to += 2) {
    int index = *from++;
    if (index != key) to[0] = to[1] = palette[index];
  }
}

// A row crosses the frame at most once, so what it samples is one run, drawn as a frame one line high.
void drawWarp(const Canvas *canvas, const Area *area, const Warp *warp) {
  const Image *image = &warp->image;
  uint16_t palette[256];
  uint8_t indexes[Limit_Screen];
  Blit blit = {recolor(image, palette), image->key, 0, 0, 1, 1};
  Steps steps = orientedSteps(image->head.style, image->stride);
  Ray ray = {warp->width, warp->height, warp->cosStep, -warp->sinStep, 0, 0, image->pixels, steps.x, steps.y};
  int dx = area->left - image->head.left, dy = area->top - image->head.top;
  ray.u = warp->u + warp->cosStep * dx + warp->sinStep * dy;
  ray.v = warp->v + warp->cosStep * dy - warp->sinStep * dx;
  bool doubled = warp->cosStep == 0x8000 && !(warp->sinStep | image->head.style | image->effect.kind);
  for (int y = area->top; y < area->bottom; y++, ray.u += warp->sinStep, ray.v += warp->cosStep) {
    if (doubled) {
      uint16_t *to = pixelAt(canvas, area->left, y);
      doubleRow(to, to + (area->right - area->left), ray.pixels + (ray.v >> 16) * steps.y, ray.u >> 15, &blit);
      continue;
    }
    const uint8_t *first, *end = gather(indexes, indexes + (area->right - area->left), &ray, &first);
    Area run = {area->left + (first - indexes), y, area->left + (end - indexes), y + 1};
    if (first != end) blitEffect(canvas, &run, first, &blit, image->effect);
  }
}
