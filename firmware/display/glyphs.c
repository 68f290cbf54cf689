#include "display/draw.h"

// Inks one line of a glyph, whose leftmost pixel is bit 31. `line` is indexed by x.
INLINE void inkLine(uint16_t *line, const Area *area, uint32_t bits, int x, int scale, uint32_t ink) {
  for (; bits; bits <<= 1, x += scale) {
    if (!(bits >> 31)) continue;
    for (int at = greater(x, area->left), end = lesser(x + scale, area->right); at < end; at++)
      line[at] = ink;
  }
}

// One row of a styled glyph, with the cell's leftmost pixel in bit 30.
OUT_OF_LINE uint32_t styledRow(const Glyphs *glyphs, const uint8_t *rows, int row) {
  int style = glyphs->paper, below = glyphs->height - 1 - row;
  if (row < 0 || below < 0) return 0;
  uint32_t bits = ((uint32_t)rows[row] << 24 & ~(UINT32_MAX >> glyphs->width)) >> 1;
  // A gap of one pixel stays open, or an m would be a block.
  if (style & TextStyle_Bold) bits |= bits >> 1 & ~(bits << 1);
  if (style & TextStyle_Italic) bits >>= lesser(below >> 2, 2);
  if ((style & TextStyle_Underline && !below) || (style & TextStyle_Strike && row == glyphs->height >> 1))
    bits |= ~(UINT32_MAX >> (glyphs->width + (style & TextStyle_Bold))) >> 1;
  return bits;
}

OUT_OF_LINE void drawStyledGlyphs(const Canvas *canvas, const Area *area, const Glyphs *glyphs) {
  int scale = glyphs->scale, pitch = (glyphs->width + (glyphs->paper & TextStyle_Bold)) * scale;
  for (int y = area->top; y < area->bottom; y++) {
    int row = floorDivide(y - glyphs->y, scale);
    for (int i = 0, x = glyphs->x - scale; i < glyphs->count && x < area->right; i++, x += pitch) {
      const uint8_t *rows = glyphs->glyphs + glyphs->indexes[i] * glyphs->height;
      uint32_t bits = styledRow(glyphs, rows, row);
      if (glyphs->paper & TextStyle_Outline) {
        bits |= styledRow(glyphs, rows, row - 1) | styledRow(glyphs, rows, row + 1);
        bits |= bits << 1 | bits >> 1;
      }
      inkLine(pixelAt(canvas, 0, y), area, bits, x, scale, glyphs->ink);
    }
  }
}

void drawGlyphs(const Canvas *canvas, const Area *area, const Glyphs *glyphs) {
  if (glyphs->head.style & STYLE_PAPER) {
    fillArea(canvas, area, glyphs->paper);
  } else if (glyphs->paper) {
    drawStyledGlyphs(canvas, area, glyphs);
    return;
  }
  int scale = glyphs->scale, pitch = glyphs->width * scale;
  uint32_t ink = glyphs->ink, mask = ~(UINT32_MAX >> glyphs->width);
  for (int y = area->top; y < area->bottom; y++) {
    const uint8_t *rows = glyphs->glyphs + (scale == 1 ? y - glyphs->y : (int)divide(y - glyphs->y, scale));
    uint16_t *line = pixelAt(canvas, 0, y);
    for (int i = 0, x = glyphs->x; i < glyphs->count && x < area->right; i++, x += pitch) {
      uint32_t bits = (uint32_t)rows[glyphs->indexes[i] * glyphs->height] << 24 & mask;
      if (scale > 1 || x < area->left || x + pitch > area->right) {
        inkLine(line, area, bits, x, scale, ink);
        continue;
      }
      for (uint16_t *to = line + x; bits; bits <<= 1, to++) {
        if (bits >> 31) *to = ink;
      }
    }
  }
}
