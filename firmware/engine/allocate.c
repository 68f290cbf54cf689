#include "engine/allocate.h"
#include "engine/collector.h"
#include "engine/pool.h"
#include "engine/recovery.h"

// A list of spares that is empty gets up to this much at once: more for a program that allocates in a hurry.
#define BATCH_BYTES lesser(pace.allowanceBytes / 16, 1024)
// A pair's size. A free run up to it becomes a spare when a search passes it, or every search would pass it again.
// Larger runs stay, since any of the common sizes can be cut from them.
#define CRUMB_BYTES 24
#define ERR_OUT_OF_MEMORY 10

void jerry_fatal(int code);
void *memmove(void *to, const void *from, size_t bytes);
void *memcpy(void *to, const void *from, size_t bytes);

INLINE uint32_t roundUp(uint32_t bytes) { return (bytes + BLOCK_UNIT_BYTES - 1) & -BLOCK_UNIT_BYTES; }

// Takes the start of the run after `previous`.
static void cutRun(Run *previous, uint32_t bytes) {
  Run *run = previous->next, *rest = run->next;
  if (run->bytes > bytes) {
    Run shorter = {rest, run->bytes - bytes};
    *(rest = (Run *)((uint8_t *)run + bytes)) = shorter;
  }
  previous->next = rest;
  jmem_heap_list_skip_p = previous;
  jmem_heap_stats.peak = greater(jmem_heap_stats.peak, jmem_heap_stats.allocated += bytes);
}

// A spare, or else the start of the lowest run that is large enough, or else NULL.
static void *findRoom(uint32_t bytes) {
  void *spare = takeSpare(bytes);
  if (spare || bytes > HEAP_BYTES) return spare;
  bytes = roundUp(bytes);
  Run *previous = &jmem_heap_first, *run;
  for (;;) {
    if ((run = previous->next) == NO_RUN) return NULL;
    uint32_t runBytes = run->bytes;
    if (runBytes >= bytes) break;
    if (runBytes > CRUMB_BYTES || !spares.mostBytes) {
      previous = run;
      continue;
    }
    cutRun(previous, runBytes);
    addSpare(run, runBytes);
    pace.crumbBytes += runBytes;
  }
  uint32_t taken = bytes;
  if (bytes <= spares.mostBytes) {
    void **link = sparesOf(bytes);
    for (uint32_t last = lesser(run->bytes, BATCH_BYTES) - bytes; taken <= last; taken += bytes)
      link = *link = (uint8_t *)run + taken;
    *link = NULL;
  }
  cutRun(previous, taken);
  return run;
}

OUT_OF_LINE void *allocateSlowly(uint32_t bytes, bool isNeeded) {
  if (!bytes) return NULL;
  collectIfDue(bytes);
  void *block = findRoom(bytes);
  if (block) return block;
  collectGarbage();
  if ((block = findRoom(bytes))) return block;
  relievePressure(bytes);
  if ((block = findRoom(bytes)) || !isNeeded) return block;
  mergeSpares();
  noteRefusal(bytes);
  jerry_fatal(ERR_OUT_OF_MEMORY);
  __builtin_unreachable();
}

BUSY void *allocateBlock(uint32_t bytes) { return takeSpare(bytes) ?: allocateSlowly(bytes, true); }

void *allocateBlockOrNull(uint32_t bytes) { return takeSpare(bytes) ?: allocateSlowly(bytes, false); }

BUSY void releaseBlock(void *block, uint32_t bytes) {
  if (bytes - 1 < spares.mostBytes) addSpare(block, bytes);
  else giveToHeap(block, roundUp(bytes));
}

void *resizeBlock(void *block, uint32_t oldBytes, uint32_t newBytes) {
  uint8_t *start = block;
  oldBytes = roundUp(oldBytes);
  if (newBytes <= oldBytes) {
    newBytes = roundUp(newBytes);
    if (newBytes < oldBytes) releaseBlock(start + newBytes, oldBytes - newBytes);
    return block;
  }
  if (oldBytes > MOST_SPARE_BYTES && newBytes <= HEAP_BYTES) {
    uint32_t moreBytes = roundUp(newBytes) - oldBytes;
    collectIfDue(moreBytes);
    Run *below = jmem_heap_find_prev(block);
    if ((uint8_t *)below->next == start + oldBytes && below->next->bytes >= moreBytes) {
      cutRun(below, moreBytes);
      return block;
    }
    // It slides all the way down, so that it can grow where it is the next time.
    uint32_t belowBytes = below->bytes;
    if ((uint8_t *)below + belowBytes == start && belowBytes >= moreBytes) {
      takeFromHeap((uint8_t *)below, belowBytes);
      memmove(below, block, oldBytes);
      giveToHeap((uint8_t *)below + oldBytes + moreBytes, belowBytes - moreBytes);
      return below;
    }
  }
  void *moved = memcpy(allocateBlock(newBytes), block, oldBytes);
  releaseBlock(block, oldBytes);
  return moved;
}

double *allocateNumber(void) { return newNumberBox(); }

void releaseNumber(double *box) { releaseNumberBox(box); }
