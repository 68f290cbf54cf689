#include "scene/bodies.h"
#include "base/heap.h"
#include "scene/records.h"

// How many boxes of the second group stay on the stack. Any more are read again for each of the first.
#define KEPT_BODIES 80

// The box around all of a sprite's last move. The edges are inclusive.
typedef struct {
  int left, right, top, bottom;
  const int32_t *sprite;
} Body;

typedef struct {
  const Arena *arena;
  Bitmap recent;
  // Where the pairs go, found when the first one is.
  Space space;
  uint32_t pairs;
} Search;

// In whole pixels.
typedef struct {
  int x, y;
} Move;

INLINE Move lastMove(const int32_t *sprite) {
  uint32_t step = sprite[SpriteField_LastStep];
  if (step <= LastStep_Sides || sprite[SpriteField_Arrival] != arrivalOf(sprite)) return (Move){0, 0};
  return (Move){(int32_t)(step << LastStep_Bits) >> LastStep_ShiftY, (int32_t)step >> LastStep_ShiftY};
}

// Walks on to the next sprite that is at an offset, or is visible and has a negated tag.
OUT_OF_LINE bool nextBody(Search *search, Walk *from, int choice, Body *body) {
  const Arena *arena = search->arena;
  Walk walk = *from;
  for (const int32_t *item; (item = nextItem(arena, &walk));) {
    if (item[ItemField_Kind] != Kind_Sprite || !itemHolds(arena, &walk, SpriteField_Words)) continue;
    bool chosen = choice < 0 ? item[SpriteField_Tag] == -choice && !(item[ItemField_Flags] & Flag_Hidden)
                             : walk.offset == (uint32_t)choice;
    Box box;
    if (!chosen || !hitBox(arena, item, &search->recent, &box)) continue;
    Move move = lastMove(item);
    *body = (Body){box.start[0] - greater(move.x, 0), box.start[0] + box.size[0] - lesser(move.x, 0),
                   box.start[1] - greater(move.y, 0), box.start[1] + box.size[1] - lesser(move.y, 0), item};
    // Only one sprite is at an offset.
    if (choice >= 0) walk.allowance = 0;
    *from = walk;
    return true;
  }
  from->allowance = 0;
  return false;
}

OUT_OF_LINE void list(Search *search, const int32_t *a, const int32_t *b) {
  if (!search->pairs) search->space = scratchSpace(search->arena);
  if (search->pairs < search->space.bytes / 8) {
    int32_t *pair = arenaAt(search->arena, search->space.offset + search->pairs * 8);
    pair[0] = (uintptr_t)a - (uintptr_t)search->arena->header;
    pair[1] = (uintptr_t)b - (uintptr_t)search->arena->header;
  }
  search->pairs++;
}

// Along one axis, two boxes touch from `first` to `last` pixels back along the `length` that one moved past the other.
typedef struct {
  int first, last, length;
} Contact;

// `low` is how far the first body lies past the second, and `high` the second past the first. `a` and `b` are their moves.
OUT_OF_LINE bool findContact(int low, int high, int a, int b, Contact *contact) {
  // The same for the boxes where they ended.
  low += greater(a, 0) - lesser(b, 0);
  high += greater(b, 0) - lesser(a, 0);
  bool forward = a >= b;
  contact->length = forward ? a - b : b - a;
  contact->first = greater(0, forward ? low : high);
  contact->last = lesser(contact->length, forward ? -high : -low);
  return contact->first <= contact->last;
}

// Whether two bodies touch now, or began their moves apart and touched on the way.
OUT_OF_LINE bool meet(const Body *a, const Body *b) {
  Move ofA = lastMove(a->sprite), ofB = lastMove(b->sprite);
  Contact x, y;
  if (!findContact(a->left - b->right, b->left - a->right, ofA.x, ofB.x, &x)) return false;
  if (!findContact(a->top - b->bottom, b->top - a->bottom, ofA.y, ofB.y, &y)) return false;
  if (!x.first && !y.first) return true;
  if (x.last == x.length && y.last == y.length) return false;
  // The two contacts must share a moment.
  return x.first * y.length <= y.last * x.length && y.first * x.length <= x.last * y.length;
}

OUT_OF_LINE void compare(Search *search, const Body *a, const Body *b, const Body *end) {
  for (int left = a->left, right = a->right; b < end; b++) {
    if (left > b->right || b->left > right || a->top > b->bottom || b->top > a->bottom) continue;
    if (a->sprite != b->sprite && meet(a, b)) list(search, a->sprite, b->sprite);
  }
}

int overlaps(const Arena *arena, const int32_t *scene, int first, int second) {
  Search search;
  search.arena = arena;
  search.recent.offset = search.pairs = 0;
  Body kept[KEPT_BODIES], a, b;
  int count = 0;
  Walk rest = walkScene(arena, scene), walk = rest;
  while (count < KEPT_BODIES && nextBody(&search, &rest, second, &kept[count])) count++;

  for (int seen = 1; count && nextBody(&search, &walk, first, &a); seen++) {
    // Within one tag, a sprite meets only those after it.
    int skipped = first == second ? seen : 0;
    if (skipped < count) compare(&search, &a, kept + skipped, kept + count);
    Walk others = skipped > count ? walk : rest;
    while (others.allowance && nextBody(&search, &others, second, &b)) compare(&search, &a, &b, &b + 1);
  }
  if (!search.pairs) return 0;
  if (search.pairs > search.space.bytes / 8) return -1;
  arena->header[Header_Out0] = search.space.offset;
  return search.pairs;
}
