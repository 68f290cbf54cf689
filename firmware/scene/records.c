#include "scene/records.h"

bool readBitmap(const Arena *arena, uint32_t offset, Bitmap *bitmap) {
  bitmap->offset = 0;
  if (!isRecord(arena, offset, BitmapField_Words)) return false;
  const int32_t *record = arenaAt(arena, offset);
  int width = bitmap->width = record[BitmapField_Width];
  int height = bitmap->height = record[BitmapField_Height];
  int frames = bitmap->frames = record[BitmapField_Frames];
  int stride = bitmap->stride = record[BitmapField_Stride];
  int palette = record[BitmapField_Palette], key = record[BitmapField_Key];
  if (!within(width, 1, Limit_Frame) || !within(height, 1, Limit_Frame)) return false;
  if (!within(frames, 1, 256) || !within(stride, 0, 0xffff) || palette & 1) return false;
  bitmap->pixels = bytesAt(arena, record[BitmapField_Pixels], (height - 1) * stride + width * frames);
  // Any index must read memory that exists. The workspace follows the arena, but nothing follows flash.
  bitmap->palette = (const uint16_t *)bytesAt(arena, palette, palette < Limit_Flash ? 2 : 512);
  bitmap->coverage = spanAt(arena, offset + BitmapField_Words * 4, frames);
  if (!bitmap->pixels || !bitmap->palette || !bitmap->coverage) return false;
  bitmap->key = within(key, 0, 255) ? key : -1;
  bitmap->stamp = record[BitmapField_Stamp];
  bitmap->offset = offset;
  return true;
}

bool readTilemap(const Arena *arena, uint32_t offset, Tilemap *map) {
  const int32_t *record = map->record = recordAt(arena, offset, TilemapField_Words);
  if (!record) return false;
  int columns = map->columns = record[TilemapField_Columns];
  int rows = map->rows = record[TilemapField_Rows];
  if (!within(columns, 1, Limit_Map) || !within(rows, 1, Limit_Map)) return false;
  map->cells = spanAt(arena, record[TilemapField_Cells], columns * rows);
  map->turns = spanAt(arena, record[TilemapField_Turns], columns * rows);
  return map->cells && readBitmap(arena, record[TilemapField_Bitmap], &map->bitmap);
}

bool hitBox(const Arena *arena, const int32_t *sprite, Bitmap *recent, Box *box) {
  int width = sprite[SpriteField_BoxWidth];
  if (width > 0) {
    box->start[0] = clamp(sprite[SpriteField_BoxX], -Limit_Frame, Limit_Frame);
    box->start[1] = clamp(sprite[SpriteField_BoxY], -Limit_Frame, Limit_Frame);
    box->size[0] = lesser(width, Limit_Frame);
    box->size[1] = clamp(sprite[SpriteField_BoxHeight], 1, Limit_Frame);
  } else {
    if (!rereadBitmap(arena, sprite[SpriteField_Bitmap], recent)) return false;
    Shape shape = shapeOf(sprite, recent);
    *box = uprightBox(&shape);
  }
  box->start[0] += sprite[ItemField_X] >> 8;
  box->start[1] += sprite[ItemField_Y] >> 8;
  return true;
}

// Counts the pixels of a row that are the key, and raises `highest` to the row's highest index.
OUT_OF_LINE int inspectRow(const uint8_t *row, int width, int key, int *highest) {
  int clear = 0, top = *highest;
  while (--width >= 0) {
    int index = row[width];
    if (index == key) clear++;
    if (index > top) top = index;
  }
  *highest = top;
  return clear;
}

int inspect(const Arena *arena, uint32_t offset, uint32_t stamp) {
  Bitmap bitmap;
  if (!readBitmap(arena, offset, &bitmap)) return -1;
  int highest = 0, rows = bitmap.stride ? bitmap.height : 1;
  for (int frame = 0; frame < bitmap.frames; frame++) {
    const uint8_t *row = bitmap.pixels + frame * bitmap.width;
    int clear = 0;
    for (int y = 0; y < rows; y++, row += bitmap.stride)
      clear += inspectRow(row, bitmap.width, bitmap.key, &highest);
    bitmap.coverage[frame] = clear == rows * bitmap.width ? Coverage_Empty
                             : clear                      ? Coverage_Mixed
                                                          : Coverage_Opaque;
  }
  ((int32_t *)arenaAt(arena, offset))[BitmapField_Stamp] = stamp << 8 | highest;
  return highest;
}

void swapTiles(const Arena *arena, uint32_t offset, int from, int to) {
  Tilemap map;
  if (!readTilemap(arena, offset, &map)) return;
  uint8_t *cells = map.cells, *turns = map.turns;
  for (int index = map.columns * map.rows; --index >= 0;) {
    if (cells[index] != from) continue;
    cells[index] = to;
    if (turns) turns[index] = 0;
  }
}
