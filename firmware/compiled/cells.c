// A double that compiled code holds lies in a cell of ours, which is free again when no word of the stack points at it.
// doubles.S takes cells from a row of free ones, and comes here for the next row.
#include "compiled/state.h"
#include "engine/allocate.h"

enum { CHUNK_CELLS = 128 };

typedef struct Chunk {
  double cells[CHUNK_CELLS];
  struct Chunk *next;
  // A bit for each cell that was in use when the stack was last read.
  uint32_t marks[CHUNK_CELLS / 32];
} Chunk;

// Only a deep recursion needs more than the first.
static Chunk firstChunk, *currentChunk;
static uint32_t foundCount;

static void enter(Chunk *chunk) {
  for (uint32_t at = 0; at < CHUNK_CELLS / 32; at++) chunk->marks[at] = 0;
  currentChunk = chunk;
  compiled.nextCell = compiled.cellsEnd = chunk->cells;
}

BUSY OUT_OF_LINE void markCells(Chunk *chunk) {
  enter(chunk);
  EACH_STACK_WORD (word) {
    uint32_t offset = *word - VALUE_DOUBLE - (uintptr_t)chunk->cells;
    if (__builtin_expect(offset < sizeof chunk->cells, 0) && !(offset % 8)) chunk->marks[offset / 256] |= 1u << (offset / 8 % 32);
  }
}

// A round that found few free cells adds a chunk, so that the time to read the stack is shared by more.
static Chunk *nextChunk(void) {
  if (currentChunk->next) return currentChunk->next;
  bool wereEnough = foundCount >= CHUNK_CELLS / 2;
  foundCount = 0;
  if (wereEnough) return &firstChunk;
  Chunk *chunk = allocateBlock(sizeof(Chunk));
  chunk->next = NULL;
  return currentChunk->next = chunk;
}

// The first cell from this one on whose mark differs from the bits of `skipped`.
INLINE uint32_t firstBut(uint32_t skipped, uint32_t at) {
  for (; at < CHUNK_CELLS; at = (at | 31) + 1) {
    uint32_t bits = (currentChunk->marks[at / 32] ^ skipped) >> at % 32;
    if (!bits) continue;
    for (; !(bits << 28); bits >>= 4) at += 4;
    for (; !(bits & 1); bits >>= 1) at++;
    break;
  }
  return at;
}

BUSY void refillCells(void) {
  uint32_t start;
  while ((start = firstBut(-1, compiled.cellsEnd - currentChunk->cells)) == CHUNK_CELLS) markCells(nextChunk());
  uint32_t end = firstBut(0, start);
  foundCount += end - start;
  compiled.nextCell = currentChunk->cells + start;
  compiled.cellsEnd = currentChunk->cells + end;
}

void resetCells(void) {
  firstChunk.next = NULL;
  foundCount = 0;
  enter(&firstChunk);
}

// When no compiled code is running any more.
void releaseCells(void) {
  for (Chunk *chunk; (chunk = firstChunk.next);) {
    firstChunk.next = chunk->next;
    releaseBlock(chunk, sizeof(Chunk));
  }
  resetCells();
}
