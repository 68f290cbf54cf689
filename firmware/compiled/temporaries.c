// Compiled code counts no references. An object stays alive while a word of the stack points at it, since the collector
// scans the stack. A double that compiled code holds lies in a cell of ours, and a string is held once by a table of ours.
// Both are let go when no word of the stack has them.
#include "compiled/state.h"
#include "engine/allocate.h"
#include "engine/collector.h"

enum { CHUNK_CELLS = 96, FIRST_HELD = 64 };
// Strings that may be held for nothing before they are looked through.
enum { SPARE_STRING_BYTES = 4096 };
// No address in RAM has this bit.
#define IS_IN_USE 0x80000000u

typedef struct Cell {
  union {
    double number;
    struct Cell *next;
  };
} Cell;

typedef struct Chunk {
  Cell cells[CHUNK_CELLS];
  struct Chunk *next;
  uint32_t marks[CHUNK_CELLS / 32];
} Chunk;

// Only a deep recursion needs more than these.
static Chunk firstChunk;
static Value firstHeld[FIRST_HELD];
static uint32_t heldCount, heldBytes;

#define EACH_STACK_WORD(word) \
  __builtin_unwind_init();    \
  for (const uint32_t *word = stackPointer(), *end = scannedStackEnd; word < end; word++)

INLINE const uint32_t *stackPointer(void) {
  const uint32_t *pointer;
  __asm__ volatile("mov %0, sp" : "=r"(pointer));
  return pointer;
}

// Gives how many cells are free.
static uint32_t listFreeCells(Chunk *chunk) {
  Cell *list = compiled.freeCells, *cell = chunk->cells;
  uint32_t count = CHUNK_CELLS;
  for (uint32_t *marks = chunk->marks; marks != chunk->marks + CHUNK_CELLS / 32; *marks++ = 0) {
    uint32_t bits = *marks;
    for (Cell *end = cell + 32; cell != end; cell++, bits >>= 1) {
      if (__builtin_expect(bits & 1, 0)) {
        count--;
      } else {
        cell->next = list;
        list = cell;
      }
    }
  }
  compiled.freeCells = list;
  return count;
}

static Chunk *cleared(Chunk *chunk, Chunk *next) {
  chunk->next = next;
  for (uint32_t at = 0; at < CHUNK_CELLS / 32; at++) chunk->marks[at] = 0;
  return chunk;
}

// A long stack gets more chunks, so that the time to scan it is shared by more cells.
OUT_OF_LINE void refillCells(void) {
  uint32_t freeCount = 0;
  for (Chunk *chunk = &firstChunk; chunk; chunk = chunk->next) {
    EACH_STACK_WORD (word) {
      uint32_t offset = *word - (uintptr_t)chunk->cells;
      if (__builtin_expect(offset < sizeof chunk->cells, 0)) chunk->marks[offset / 256] |= 1u << (offset / 8 % 32);
    }
    freeCount += listFreeCells(chunk);
  }
  if (freeCount >= CHUNK_CELLS / 3) return;
  Chunk *chunk = allocateBlock(sizeof(Chunk));
  listFreeCells(firstChunk.next = cleared(chunk, firstChunk.next));
}

Value jsCell(double number) {
  if (!compiled.freeCells) refillCells();
  Cell *cell = compiled.freeCells;
  compiled.freeCells = cell->next;
  cell->number = number;
  return (uintptr_t)cell + VALUE_DOUBLE;
}

// The place in the table that has the value, or is empty.
INLINE Value *heldPlace(Value value) {
  uint32_t at = value >> 3;
  while (compiled.held[at &= compiled.heldMask] && (compiled.held[at] & ~IS_IN_USE) != value) at++;
  return compiled.held + at;
}

// Entries move toward their first choice, so the walk starts at an empty place.
OUT_OF_LINE void sweepHeld(void) {
  heldBytes = 0;
  if (!heldCount) return;
  EACH_STACK_WORD (word) {
    if (*word >> 20 != SRAM_BASE >> 20 || !isOwned(*word)) continue;
    Value *place = heldPlace(*word);
    if (*place) *place |= IS_IN_USE;
  }
  uint32_t start = 0;
  while (compiled.held[start]) start++;
  for (uint32_t step = 1; step <= compiled.heldMask; step++) {
    Value *place = compiled.held + ((start + step) & compiled.heldMask), value = *place;
    if (!value) continue;
    *place = 0;
    if (value & IS_IN_USE) {
      *heldPlace(value - IS_IN_USE) = value - IS_IN_USE;
    } else {
      heldCount--;
      ecma_free_value(value);
    }
  }
}

static void resizeHeld(Value *table, uint32_t size) {
  Value *old = compiled.held;
  uint32_t oldSize = compiled.heldMask + 1;
  for (uint32_t at = 0; at < size; at++) table[at] = 0;
  compiled.held = table;
  compiled.heldMask = size - 1;
  for (uint32_t at = 0; at < oldSize; at++)
    if (old[at]) *heldPlace(old[at]) = old[at];
  if (oldSize > FIRST_HELD) releaseBlock(old, 4 * oldSize);
}

// Takes over a reference to a value that the table does not have.
static Value hold(Value value, Value *place) {
  *place = value;
  if (4 * ++heldCount <= 3 * compiled.heldMask && heldBytes < SPARE_STRING_BYTES) return value;
  sweepHeld();
  uint32_t size = 2 * (compiled.heldMask + 1);
  if (4 * heldCount > size) resizeHeld(allocateBlock(4 * size), size);
  return value;
}

Value jsBorrow(Value value) {
  if (isDouble(value)) return jsCell(*boxOf(value));
  if (!isOwned(value) || value < SRAM_BASE) return value;
  Value *place = heldPlace(value);
  return *place ? value : hold(ecma_copy_value(value), place);
}

// Roughly. The low three bits of a string say how its size is stored.
INLINE uint32_t bytesOf(Value value) {
  const uint32_t *words = (const uint32_t *)(value & ~VALUE_TYPE_MASK);
  if (tagOf(value) != VALUE_STRING) return 0;
  return words[0] % 8 == 0 ? words[2] & 0xffff : words[0] % 8 == 1 ? SPARE_STRING_BYTES : words[0] % 8 == 3 ? words[2] & 0xff : 0;
}

Value adopt(Value result) {
  if (result == Word_Thrown) throwPending();
  if (isObject(result)) objectOf(result)->flags -= ONE_REFERENCE;
  if (!isOwned(result) || (result < SRAM_BASE && !isDouble(result))) return result;
  if (isDouble(result)) {
    double number = *boxOf(result);
    ecma_free_value(result);
    return jsNumber(number);
  }
  Value *place = heldPlace(result);
  if (*place) ecma_free_value(result);
  else heldBytes += bytesOf(result);
  return *place ? result : hold(result, place);
}

void assign(Value *slot, Value value) {
  if (isDouble(*slot) && isDouble(value)) {
    *boxOf(*slot) = *boxOf(value);
    return;
  }
  Value copy = kept(value), old = *slot;
  *slot = copy;
  release(old);
}

// The owner is an argument only so that it is on the stack.
void assignFor(Object *owner, Value *slot, Value value) {
  (void)owner;
  assign(slot, value);
}

// The cache may name a prototype that is about to be freed.
void beforeCollection(void) {
  sweepHeld();
  forgetInherited();
}

void resetTemporaries(void) {
  compiled.freeCells = NULL;
  cleared(&firstChunk, NULL);
  heldCount = heldBytes = 0;
  compiled.heldMask = -1;
  resizeHeld(firstHeld, FIRST_HELD);
}

// When no compiled code is running any more.
void releaseTemporaries(void) {
  sweepHeld();
  if (compiled.held != firstHeld) resizeHeld(firstHeld, FIRST_HELD);
  for (Chunk *chunk; (chunk = firstChunk.next);) {
    firstChunk.next = chunk->next;
    compiled.freeCells = NULL;
    releaseBlock(chunk, sizeof(Chunk));
  }
}
