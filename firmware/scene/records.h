// Bitmaps, tilemaps and sprite shapes, read out of the arena and checked.
#pragma once
#include "base/arena.h"

typedef struct {
  // Where it was read from, or 0.
  uint32_t offset;
  const uint8_t *pixels;
  const uint16_t *palette;
  uint8_t *coverage;
  int width, height, frames, stride;
  // 0 to 255, or -1.
  int key;
  // The low byte is the highest index.
  uint32_t stamp;
} Bitmap;

typedef struct {
  Bitmap bitmap;
  const int32_t *record;
  int columns, rows;
  // `turns` may be NULL.
  uint8_t *cells, *turns;
} Tilemap;

// A sprite's oriented frame before scaling.
typedef struct {
  int width, height, pivotX, pivotY, scale;
} Shape;

// In whole pixels, x before y.
typedef struct {
  int start[2], size[2];
} Box;

// Each gives false if any field is out of range.
bool readBitmap(const Arena *arena, uint32_t offset, Bitmap *bitmap);
bool readTilemap(const Arena *arena, uint32_t offset, Tilemap *map);

// Neighbouring sprites tend to share a bitmap, so this keeps `bitmap` if it is the one asked for.
INLINE bool rereadBitmap(const Arena *arena, uint32_t offset, Bitmap *bitmap) {
  return offset && (offset == bitmap->offset || readBitmap(arena, offset, bitmap));
}

INLINE Shape shapeOf(const int32_t *sprite, const Bitmap *bitmap) {
  bool transposed = sprite[ItemField_Flags] & Flag_Transpose;
  int width = transposed ? bitmap->height : bitmap->width;
  int height = transposed ? bitmap->width : bitmap->height;
  int scale = sprite[SpriteField_Scale];
  return (Shape){width, height, (clamp(sprite[SpriteField_AnchorX], 0, 256) * width) >> 8,
                 (clamp(sprite[SpriteField_AnchorY], 0, 256) * height) >> 8,
                 scale ? clamp(scale, Limit_MinScale, Limit_MaxScale) : 256};
}

INLINE Box uprightBox(const Shape *shape) {
  int scale = shape->scale;
  return (Box){{-((shape->pivotX * scale) >> 8), -((shape->pivotY * scale) >> 8)},
               {(shape->width * scale) >> 8, (shape->height * scale) >> 8}};
}

// A sprite's position, as `SpriteField_Arrival` holds one.
INLINE int32_t arrivalOf(const int32_t *sprite) {
  return (uint16_t)(sprite[ItemField_X] >> 8) | (uint32_t)(sprite[ItemField_Y] >> 8) << 16;
}

// A sprite's hit box in the world. It has none if its bitmap is bad and no box is set.
bool hitBox(const Arena *arena, const int32_t *sprite, Bitmap *recent, Box *box);

int inspect(const Arena *arena, uint32_t offset, uint32_t stamp);
void swapTiles(const Arena *arena, uint32_t offset, int from, int to);
