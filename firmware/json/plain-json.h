// Reading the plain JSON that a scan leaves. It should be sound, but nothing here counts on that: no
// function reads at or past `end`.
#pragma once
#include "base/numbers.h"

typedef const uint8_t *Cursor;

// The comma or the closing bracket after the element or member that starts at `at`.
Cursor partEnd(Cursor at, Cursor end);

// Visits each element or member of the list or object that lies from `from` up to `to`.
#define EACH_PART(part, stop, from, to) \
  for (Cursor part = (from) + 1, stop; part < (to) - 1 && (stop = partEnd(part, (to) - 1)); part = stop + 1)

// A member's value, or NULL unless the member has this name.
Cursor valueIfNamed(Cursor member, Cursor end, Cursor name, int length);

// Reads a number times `scale`, rounded with halves away from zero. False if it is none, or too large.
bool readScaled(Cursor at, Cursor end, int scale, int32_t *result);
// Reads the first two numbers of a list, in 1/256.
bool readPair(Cursor at, Cursor end, int32_t *result);
