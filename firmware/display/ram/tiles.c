#include "display/draw.h"

#define REMEMBERED_TILES 16

// One row of cells, as far as it is on the canvas.
typedef struct {
  Blit blit;
  const Tiles *tiles;
  // Where the area's left edge is, on the row's first visible line.
  uint16_t *to;
  // Lines of the tiles that lie above that one.
  int skipped;
} Row;

// Draws columns `first` to `end` of a tile that has an orientation. A transposed one is cut to its cell.
OUT_OF_LINE void drawTurned(const Row *row, uint16_t *to, const uint8_t *frame, int turn, int first,
                            int end) {
  const Tiles *tiles = row->tiles;
  Steps steps = orientedSteps(turn, tiles->stride);
  Blit blit = {tiles->palette, row->blit.key, steps.y, row->blit.pitchBytes, row->blit.rows, steps.x};
  if (turn & Flag_Transpose) {
    end = lesser(end, tiles->height);
    blit.rows = lesser(blit.rows, tiles->width - row->skipped);
    if (end <= first || blit.rows <= 0) return;
  }
  frame += orientedCorner(turn, tiles->width, tiles->height, tiles->stride);
  blitRows(to, frame + first * steps.x + row->skipped * steps.y, end - first, &blit);
}

// Draws columns `first` to `end` of a cell, and says whether that hid what was there with an upright tile.
OUT_OF_LINE bool drawCell(Row *row, uint16_t *to, int index, int first, int end) {
  const Tiles *tiles = row->tiles;
  int tile = tiles->cells[index];
  if (tile >= tiles->frames) return false;
  int coverage = tiles->coverage[tile];
  if (coverage == Coverage_Empty) return false;
  row->blit.key = coverage == Coverage_Opaque ? -1 : tiles->key;
  const uint8_t *frame = tiles->pixels + tile * tiles->width;
  if (tiles->turns && tiles->turns[index]) {
    drawTurned(row, to, frame, tiles->turns[index], first, end);
    return false;
  }
  blitRows(to, frame + row->skipped * tiles->stride + first, end - first, &row->blit);
  return coverage == Coverage_Opaque;
}

// Maps repeat themselves, and copying a tile that the row already shows takes a quarter of the time.
// `first` is how many columns of the cell at `index` lie left of the area.
OUT_OF_LINE void drawRow(Row *row, int index, int first, int columns) {
  const Tiles *tiles = row->tiles;
  uint16_t *to = row->to, *end = to + columns;
  int width = tiles->width;
  if (first) {
    drawCell(row, to, index++, first, lesser(width, first + columns));
    to += width - first;
  }
  // For some tiles, where one has been drawn: its distance from the row's end, and above that the tile.
  uint32_t drawn[REMEMBERED_TILES];
  fillPixels((uint16_t *)drawn, REMEMBERED_TILES * 2, 0xffff);
  bool copies = !(width & 7) && !(row->blit.pitchBytes & 2);
  for (; to + width <= end; to += width, index++) {
    uint32_t tile = tiles->cells[index], *entry = &drawn[tile % REMEMBERED_TILES];
    if (*entry >> 16 != tile || (tiles->turns && tiles->turns[index])) {
      if (drawCell(row, to, index, 0, width) && copies) *entry = tile << 16 | (end - to);
      continue;
    }
    const uint16_t *from = end - (uint16_t)*entry;
    for (int x = 0; x < width; x += 16) copyColumns(to + x, from + x, width - x, &row->blit);
  }
  if (to < end) drawCell(row, to, index, 0, end - to);
}

void drawTiles(const Canvas *canvas, const Area *area, const Tiles *tiles) {
  Row row = {{tiles->palette, -1, tiles->stride, canvas->pitch * 2, 0, 1}, tiles, NULL, area->top - tiles->y};
  int index = 0, first = area->left - tiles->x;
  for (; first >= tiles->width; first -= tiles->width) index++;
  for (; row.skipped >= tiles->height; row.skipped -= tiles->height) index += tiles->cellPitch;
  for (int y = area->top; y < area->bottom; y += row.blit.rows, row.skipped = 0, index += tiles->cellPitch) {
    row.blit.rows = lesser(tiles->height - row.skipped, area->bottom - y);
    row.to = pixelAt(canvas, area->left, y);
    drawRow(&row, index, first, area->right - area->left);
  }
}
