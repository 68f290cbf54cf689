// Positions are split into whole pixels and a fraction, so that nothing overflows however far a sprite is.
#include "scene/bodies.h"
#include "scene/records.h"

// More than a tick's move.
#define REACH_PIXELS (2 * Limit_Speed / 256)

// What stops sprites along one axis, in pixels.
typedef struct {
  int low, high;
  int origin, pitch, cells;
  // Bytes from one cell to the next.
  int cellStep;
  // The pitch's logarithm, or -1 if it is not a power of two.
  int shift;
} Axis;

typedef struct {
  Axis axes[2];
  bool bounded;
  // NULL with no map.
  const uint8_t *cells;
  const uint8_t *solid;
} Obstacles;

static void findObstacles(const Arena *arena, const int32_t *scene, Obstacles *obstacles) {
  Tilemap map;
  bool mapped = readTilemap(arena, scene[SceneField_Solids], &map);
  obstacles->bounded = scene[SceneField_BoundsWidth] > 0;
  obstacles->cells = mapped ? map.cells : NULL;
  for (int on = 0; on < 2; on++) {
    Axis *axis = &obstacles->axes[on];
    int64_t low = scene[SceneField_BoundsX + on];
    axis->low = saturate(low);
    axis->high = saturate(low + scene[SceneField_BoundsWidth + on]);
    if (!mapped) continue;
    obstacles->solid = (const uint8_t *)(map.record + TilemapField_Solid);
    axis->origin = map.record[ItemField_X + on] >> 8;
    axis->pitch = on ? map.bitmap.height : map.bitmap.width;
    axis->cells = on ? map.rows : map.columns;
    axis->cellStep = on ? map.columns : 1;
    int shift = 0;
    while (1 << shift < axis->pitch) shift++;
    axis->shift = 1 << shift == axis->pitch ? shift : -1;
  }
}

// The cell at `fine` 256ths of a pixel past `pixel`.
INLINE int cellAt(const Axis *axis, int pixel, int fine) {
  int place = pixel + (fine >> 8) - axis->origin;
  return axis->shift >= 0 ? place >> axis->shift : floorDivide(place, axis->pitch);
}

// How far a box can go toward `distance` before a solid tile. Tiles that it already touches do not hold it.
static int sweep(const Obstacles *obstacles, const int32_t *sprite, const Box *box, int on, int distance) {
  const Axis *axis = &obstacles->axes[on], *side = &obstacles->axes[!on];
  int start = box->start[on], fraction = sprite[ItemField_X + on] & 255;
  int front = distance > 0 ? fraction + box->size[on] * 256 - 1 : fraction;
  int cell = cellAt(axis, start, front), last = cellAt(axis, start, front + distance);
  if (cell == last) return distance;

  int sideEnd = (sprite[ItemField_X + !on] & 255) + box->size[!on] * 256;
  int firstLane = greater(0, cellAt(side, box->start[!on], 0));
  int lastLane = lesser(side->cells - 1, cellAt(side, box->start[!on], sideEnd - 1));
  while (cell != last) {
    cell += distance > 0 ? 1 : -1;
    if ((unsigned)cell >= (unsigned)axis->cells) continue;
    for (int lane = firstLane; lane <= lastLane; lane++) {
      if (!obstacles->solid[obstacles->cells[cell * axis->cellStep + lane * side->cellStep]]) continue;
      int wall = axis->origin + cell * axis->pitch;
      return (distance > 0 ? wall - box->size[on] - start : wall + axis->pitch - start) * 256 - fraction;
    }
  }
  return distance;
}

// How far a box can go toward `distance` before the scene's bounds.
INLINE int confine(const Axis *axis, int start, int size, int fraction, int distance) {
  int room = distance < 0 ? axis->low - start : axis->high - start - size;
  room = clamp(room, -REACH_PIXELS, REACH_PIXELS) * 256 - fraction;
  return distance < 0 ? greater(distance, lesser(0, room)) : lesser(distance, greater(0, room));
}

// A sprite that has fallen for minutes stays at the end of the range, and does not come round from the other.
INLINE int advanced(int position, int distance) {
  int sum;
  return __builtin_add_overflow(position, distance, &sum) ? position : sum;
}

OUT_OF_LINE void collide(const Obstacles *obstacles, int32_t *sprite, Box *box) {
  for (int on = 0; on < 2; on++) {
    int velocity = sprite[SpriteField_VelocityX + on], distance = velocity;
    if (!velocity) continue;
    int fraction = sprite[ItemField_X + on] & 255;
    if (obstacles->bounded)
      distance = confine(&obstacles->axes[on], box->start[on], box->size[on], fraction, distance);
    if (distance && obstacles->cells) distance = sweep(obstacles, sprite, box, on, distance);
    int before = sprite[ItemField_X + on], position = sprite[ItemField_X + on] = advanced(before, distance);
    box->start[on] += (position >> 8) - (before >> 8);
    if (distance == velocity) continue;
    sprite[SpriteField_LastStep] |= (velocity < 0 ? Blocked_Left : Blocked_Right) << (on * 2);
    sprite[SpriteField_VelocityX + on] = sprite[ItemField_Flags] & Flag_Bounce ? -velocity : 0;
  }
}

INLINE int limited(int speed) { return clamp(speed, -Limit_Speed, Limit_Speed); }

INLINE void move(const Arena *arena, const Obstacles *obstacles, Bitmap *recent, int32_t *sprite) {
  int x = sprite[SpriteField_VelocityX], y = sprite[SpriteField_VelocityY],
      gravity = sprite[SpriteField_Gravity];
  sprite[SpriteField_LastStep] = 0;
  if (!(x | y | gravity)) return;
  x = sprite[SpriteField_VelocityX] = limited(x);
  y = sprite[SpriteField_VelocityY] = limited(limited(y) + limited(gravity));
  int fromX = sprite[ItemField_X], fromY = sprite[ItemField_Y];
  Box box;
  if (sprite[ItemField_Flags] & (Flag_Stop | Flag_Bounce) && hitBox(arena, sprite, recent, &box)) {
    collide(obstacles, sprite, &box);
  } else {
    sprite[ItemField_X] = advanced(fromX, x);
    sprite[ItemField_Y] = advanced(fromY, y);
  }
  uint32_t movedX = (sprite[ItemField_X] >> 8) - (fromX >> 8), movedY = (sprite[ItemField_Y] >> 8) - (fromY >> 8);
  if (!(movedX | movedY)) return;
  sprite[SpriteField_LastStep] |= (movedX & ((1 << LastStep_Bits) - 1)) << LastStep_ShiftX | movedY << LastStep_ShiftY;
  sprite[SpriteField_Arrival] = arrivalOf(sprite);
}

OUT_OF_LINE void animate(const Arena *arena, int32_t *sprite, int time) {
  const int period = Limit_Second * 256;
  uint32_t offset = sprite[SpriteField_Animation];
  const int32_t *animation = recordAt(arena, offset, AnimationField_Words);
  int count = animation ? animation[AnimationField_Count] : 0;
  if (count <= 0 || !recordAt(arena, offset, (uint32_t)count + AnimationField_Words)) return;
  int phase = clamp(sprite[SpriteField_AnimationPhase], 0, period);
  phase += time * clamp(animation[AnimationField_Rate], 0, 0xffff);
  int steps = phase < period ? 0 : divide(phase, period);
  sprite[SpriteField_AnimationPhase] = phase - steps * period;
  if (!steps) return;
  int reached = clamp(sprite[SpriteField_AnimationIndex], 0, count) + steps;
  int index = animation[AnimationField_Loop] ? wrap(reached, count) : lesser(reached, count - 1);
  sprite[SpriteField_AnimationIndex] = index;
  sprite[SpriteField_Frame] = animation[AnimationField_Words + index];
}

void step(const Arena *arena, const int32_t *scene, int time) {
  Obstacles obstacles;
  findObstacles(arena, scene, &obstacles);
  Bitmap recent;
  recent.offset = 0;
  time = clamp(time, 0, Limit_Second);
  int32_t *item;
  for (Walk walk = walkScene(arena, scene); (item = nextItem(arena, &walk));) {
    if (item[ItemField_Kind] != Kind_Sprite || !itemHolds(arena, &walk, SpriteField_Words)) continue;
    move(arena, &obstacles, &recent, item);
    if (item[SpriteField_Animation]) animate(arena, item, time);
  }
}
