#include "engine/collector.h"
#include "base/arena.h"
#include "base/rp2040.h"
#include "engine/collector-phases.h"

// What survives a collection stays where it was made, so a large allowance scatters lasting objects over the heap and
// leaves no long run for the arena. The allowance is therefore small until marking takes much of the time.
enum {
  LEAST_ALLOWANCE_BYTES = 6 * 1024,
  // Above that, it is from one of so many parts of what is free to one of so many.
  RELAXED_PARTS = 8,
  HURRIED_PARTS = 4,
  // It doubles when the program ran for less than this many times as long as marking then took, and halves above the second.
  HURRIED_RATIO = 32,
  RELAXED_RATIO = 96,
};

// The low word of the chip's count of microseconds.
#define TIMER_US REGISTER(0x40054028)

const uint32_t *scannedStackEnd;
bool collectsAlways;
struct Pace pace;
uint32_t heapScratch[SCRATCH_WORDS];

void jmem_init(void);

void startHeap(void) {
  scannedStackEnd = NULL;
  collectsAlways = false;
  clearWords(spares.first, SPARE_SIZES);
  spares.mostBytes = MOST_SPARE_BYTES;
  pace = (struct Pace){LEAST_ALLOWANCE_BYTES, HEAP_BYTES, 0, 0};
  jmem_init();
}

// Puts the registers that a caller may be keeping an object in on the stack, where `markObjects` finds them.
__attribute__((naked, noinline)) static void markFromHere(void) {
  __asm__("push {r3-r7, lr}\nmov r0, r8\nmov r1, r9\nmov r2, r10\nmov r3, r11\npush {r0-r3}\n"
          "mov r0, sp\nbl markObjects\nadd sp, #16\npop {r3-r7, pc}");
}

static void collect(bool isDue) {
  uint32_t startUs = TIMER_US;
  beforeMarking();
  markFromHere();
  // Sweeping is left out, since it costs the same for each object however seldom it runs.
  uint32_t ranUs = startUs - pace.lastEndUs, markedUs = TIMER_US - startUs;
  beforeSweeping();
  sweepObjects();
  int liveBytes = jmem_heap_stats.allocated - spareBytes(), freeBytes = HEAP_BYTES - liveBytes;
  int allowance = isDue ? pace.allowanceBytes : 0;
  if (ranUs < HURRIED_RATIO * markedUs) allowance *= 2;
  if (ranUs > RELAXED_RATIO * markedUs) allowance >>= 1;
  int relaxed = greater(divide(freeBytes, RELAXED_PARTS), LEAST_ALLOWANCE_BYTES);
  allowance = greater(lesser(allowance, freeBytes / HURRIED_PARTS), relaxed);
  spares.mostBytes = collectsAlways ? 0 : MOST_SPARE_BYTES;
  // Merging makes the next objects gather at the bottom. A program in a hurry reuses the blocks as they are.
  if (allowance == relaxed) mergeSpares();
  pace = (struct Pace){allowance, liveBytes + allowance, 0, TIMER_US};
}

void collectGarbage(void) { collect(false); }

bool isCollectionNear(void) {
  int usedBytes = jmem_heap_stats.allocated - spareBytes();
  return usedBytes > pace.limitBytes - pace.allowanceBytes + (pace.allowanceBytes >> 2);
}

void collectIfDue(uint32_t bytes) {
  if (collectsAlways) return collectGarbage();
  int usedBytes = jmem_heap_stats.allocated - pace.crumbBytes;
  pace.limitBytes = lesser(pace.limitBytes, usedBytes + pace.allowanceBytes);
  if (usedBytes + (int)bytes < pace.limitBytes) return;
  // The allowance may be lying unused, in spares of other sizes.
  mergeSpares();
  pace.crumbBytes = 0;
  if ((int)(jmem_heap_stats.allocated + bytes) + (pace.allowanceBytes >> 2) >= pace.limitBytes) collect(true);
}
