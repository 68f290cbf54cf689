// The garbage collector: when it runs, and what other code can ask of it.
#pragma once
#include "base/numbers.h"

// While this is not NULL, each word of the stack below it, and each of r4 to r11, keeps alive the object or the
// environment that it points at, whatever its low three bits. The engine starts with NULL.
extern const uint32_t *scannedStackEnd;
// For tests: every allocation collects. It takes hold at the next collection, and the engine starts without it.
extern bool collectsAlways;

// Called in each collection. They may free strings and boxes, and must not allocate.
void beforeMarking(void);
void beforeSweeping(void);

// Collects, and leaves all that is free in the heap's free runs.
void collectGarbage(void);
// Whether a quarter of what may be allocated between two collections has been.
bool isCollectionNear(void);
// Collects if enough has been allocated since the last time, counting `bytes` that are about to be.
void collectIfDue(uint32_t bytes);

extern struct Pace {
  // How much may be allocated between two collections, and the size of the heap's contents at which the next is due.
  int allowanceBytes, limitBytes;
  // Free runs that a search made into spares. They are no sign that anything was allocated.
  int crumbBytes;
  uint32_t lastEndUs;
} pace;
