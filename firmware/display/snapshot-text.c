#include "display/color.h"
#include "display/snapshot.h"
#include "base/tables.h"

typedef struct {
  const uint16_t *codes;
  const uint8_t *glyphs;
  int width, height, count;
  bool builtIn;
} Font;

static bool readFont(const Arena *arena, uint32_t address, Font *font) {
  const uint8_t *bytes = address ? bytesAt(arena, address, FontByte_Codes) : builtInFont;
  if (!bytes || address & 1) return false;
  font->builtIn = !address;
  font->width = bytes[FontByte_Width];
  font->height = bytes[FontByte_Height];
  font->count = *(const uint16_t *)(bytes + FontByte_Count);
  font->codes = (const uint16_t *)(bytes + FontByte_Codes);
  font->glyphs = (const uint8_t *)(font->codes + font->count);
  if (!within(font->width, 1, 8) || !font->height || !font->count) return false;
  return !address || bytesAt(arena, address, FontByte_Codes + font->count * (2 + font->height));
}

static int glyphIndex(const Font *font, uint32_t code) {
  // Most fonts have the missing glyph and then all of ASCII, and one probe misses the cache less than seven.
  uint32_t guess = code - ' ' + 1;
  if (guess < (uint32_t)font->count && font->codes[guess] == code) return guess;
  int low = 0;
  for (int high = font->count; high - low > 1;) {
    int middle = (low + high) >> 1;
    if (font->codes[middle] <= code) low = middle;
    else high = middle;
  }
  return font->codes[low] == code ? low : 0;
}

INLINE bool continues(int byte) { return byte >> 6 == 2; }

// Reads the next character of a line, and moves past it. Gives 0 at the line's end.
static uint32_t nextCode(const uint8_t **cursor, const uint8_t *end) {
  const uint8_t *at = *cursor;
  while (at < end && continues(*at)) at++;
  uint32_t code = at < end ? *at++ : 0;
  if (code >= 0xc0) code &= code < 0xe0 ? 0x1f : 0x0f;
  while (at < end && continues(*at)) code = code << 6 | (*at++ & 0x3f);
  *cursor = at;
  return code;
}

// Whether a combining mark, U+0300 to U+036F, starts here.
INLINE bool startsMark(const uint8_t *at, const uint8_t *end) {
  return end - at > 1 && continues(at[1]) && (at[0] == 0xcc || (at[0] == 0xcd && at[1] < 0xb0));
}

// Reads the next character with its marks. A mark that makes no letter of the built-in font is left out.
OUT_OF_LINE uint32_t nextLetter(const uint8_t **cursor, const uint8_t *end) {
  uint32_t code = nextCode(cursor, end);
  while (startsMark(*cursor, end)) {
    uint32_t mark = nextCode(cursor, end) - 0x300;
    for (const Composition *known = compositions; known->base; known++) {
      if (known->base == code && known->mark == mark) code = known->code;
    }
  }
  return code;
}

typedef struct {
  Font font;
  const int32_t *record;
  int scale, style;
} Text;

static void snapshotLine(Snapshot *snapshot, const Text *text, const uint8_t *at, const uint8_t *end, int x,
                         int y) {
  const Font *font = &text->font;
  int pitch = (font->width + (text->style & TextStyle_Bold)) * text->scale, length = 0;
  // Styled ink reaches this far out of its cell, and three times as far to the right.
  int reach = text->style ? text->scale : 0;
  for (const uint8_t *byte = at; byte < end; byte++) length += !continues(*byte) && !(length && startsMark(byte, end));
  // In two parts, so that a long line cannot overflow.
  int width = length * pitch, align = clamp(text->record[TextField_Align], 0, 256);
  x -= (width >> 8) * align + (((width & 255) * align) >> 8);
  for (; length && x + pitch + 3 * reach <= snapshot->clip.left; length--, x += pitch) nextLetter(&at, end);

  while (length) {
    int count = lesser(length, GLYPHS_PER_COMMAND);
    Glyphs *glyphs = beginCommand(snapshot, x - reach, y - reach, count * pitch + 4 * reach,
                                  font->height * text->scale + 2 * reach);
    if (!glyphs) return;
    glyphs->glyphs = font->glyphs;
    glyphs->hash = 0;
    glyphs->x = x;
    glyphs->y = y;
    glyphs->ink = swapBytes(to565(text->record[text->style & TextStyle_Outline ? TextField_Background : TextField_Color]));
    int paper = text->record[TextField_Background], style = paper < 0 || text->record[TextField_Style] & TextStyle_All ? 0 : STYLE_PAPER;
    glyphs->paper = style ? (int)swapBytes(to565(paper)) : text->style;
    glyphs->width = font->width;
    glyphs->height = font->height;
    glyphs->scale = text->scale;
    glyphs->count = count;
    if (count & 1) glyphs->indexes[count] = 0;
    for (int i = 0; i < count; i++) {
      int index = glyphs->indexes[i] = glyphIndex(font, nextLetter(&at, end));
      if (font->builtIn) continue;
      const uint8_t *rows = font->glyphs + index * font->height;
      for (int row = 0; row < font->height; row++) glyphs->hash = mix(glyphs->hash + 1, rows[row]);
    }
    endCommand(snapshot, Draw_Glyphs, style, offsetof(Glyphs, indexes) + ((count + 1) & ~1) * 2);
    length -= count;
    x += count * pitch;
  }
}

void snapshotText(Snapshot *snapshot, const int32_t *record, int x, int y) {
  uint32_t length = record[TextField_Length];
  const uint8_t *at = spanAt(snapshot->arena, record[TextField_Bytes], length);
  Text text;
  if (!at || !readFont(snapshot->arena, record[TextField_Font], &text.font)) return;
  text.record = record;
  text.scale = clamp(record[TextField_Scale], 1, 16);
  int style = record[TextField_Style] & TextStyle_All;
  int height = text.font.height * text.scale;
  for (const uint8_t *end = at + length; at < end && y - text.scale < snapshot->clip.bottom; y += height) {
    const uint8_t *lineEnd = at;
    while (lineEnd < end && *lineEnd != '\n') lineEnd++;
    // A line's outline goes first, and then its ink.
    for (text.style = style; y + height + text.scale > snapshot->clip.top; text.style ^= TextStyle_Outline) {
      snapshotLine(snapshot, &text, at, lineEnd, x, y);
      if (!(text.style & TextStyle_Outline)) break;
    }
    at = lineEnd + 1;
  }
}
