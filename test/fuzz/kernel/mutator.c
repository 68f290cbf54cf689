// Records and arguments are words, which libFuzzer's changes to bytes seldom take to a limit. Half of all
// mutations do that instead.
#define _DEFAULT_SOURCE
#include <stdlib.h>
#include "input.h"

#define MAX_WORDS 2048

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

static const int32_t LIMITS[] = {0, 8, 256, 360, Limit_Screen, Limit_Map, 4096, Limit_Frame, 0x8000, 0x10000,
                                 Limit_Speed, 1 << 23, Limit_Flash, 1 << 30, INT32_MAX};

static int below(unsigned *seed, int count) { return rand_r(seed) % count; }

static int32_t hostileWord(unsigned *seed, int32_t old, int32_t other, int arenaBytes) {
  int32_t limit = LIMITS[below(seed, sizeof LIMITS / sizeof *LIMITS)] + below(seed, 3) - 1;
  switch (below(seed, 9)) {
    case 0: return limit;
    case 1: return -limit;
    case 2: return old + (below(seed, 5) - 2) * (1 << 8 * below(seed, 4));
    case 3: return old + 256 * (below(seed, 65) - 32);
    case 4: return other;
    case 5: return below(seed, 24);
    case 6: return below(seed, arenaBytes + 8) & ~3;
    case 7: return arenaBytes - (below(seed, 32) << below(seed, 3));
    default: return Limit_Flash + Limit_FlashBytes - (below(seed, 160) << below(seed, 3));
  }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize, unsigned seed) {
  Input input = {data, data + size};
  Setup setup = takeSetup(&input);
  int places[MAX_WORDS], count = 0;
  while (input.at != input.end) {
    Step step = takeStep(&input);
    int place = step.data.at - data + (step.kind >= Step_WriteArena ? -step.number & 3 : 0);
    for (; place + 4 <= step.data.end - data && count < MAX_WORDS; place += 4) places[count++] = place;
  }
  if (!count || below(&seed, 2)) return LLVMFuzzerMutate(data, size, maxSize);
  int32_t word, other;
  uint8_t *chosen = data + places[below(&seed, count)];
  memcpy(&word, chosen, 4);
  memcpy(&other, data + places[below(&seed, count)], 4);
  word = hostileWord(&seed, word, other, setup.arenaBytes);
  memcpy(chosen, &word, 4);
  return size;
}
