// Lists the running functions. A compiled one is found by its return address in the program's table of places.
#include "compiled/calls.h"
#include "compiled/state.h"
#include "engine/strings.h"

#define SRAM_END 0x20042000
enum { MAX_LINES = 32, EXIT_WORDS = 8 };

// As much as we read of the frame of a function in bytecode.
typedef struct VmFrame {
  uint32_t before[6];
  const struct VmFrame *caller;
  uint32_t between[2], line;
} VmFrame;

// It holds from its address to the next. Code that was inlined has several at one address, the innermost last.
typedef struct {
  uintptr_t address;
  uint16_t line, frameWords;
} Place;

extern const VmFrame *vm_top_context_p;
Object *ecma_op_new_array_object(uint32_t length);

// After a crash a pointer may be anything, and a fault in the handler of faults would lock the core.
INLINE bool isReadable(const void *start, uint32_t bytes) {
  return !((uintptr_t)start & 3) && within((uintptr_t)start, SRAM_BASE, SRAM_END - bytes);
}

// The last place before a return address. The table ends with a place whose frame is empty.
static const Place *placeOf(uintptr_t address) {
  const Place *first = (const Place *)(compiled.places + 2);
  uint32_t low = 0, high = compiled.places[0];
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (first[middle].address < address - 1) low = middle + 1;
    else high = middle;
  }
  return low && first[low - 1].frameWords ? first + low - 1 : NULL;
}

static int32_t *addCompiled(const uint32_t *exit, int32_t *lines, const int32_t *end) {
  if (!compiled.places) return lines;
  const Place *place;
  for (const uint32_t *frame = exit + EXIT_WORDS; isReadable(frame - 1, 4) && (place = placeOf(frame[-1]));) {
    frame += place->frameWords;
    // The library's functions have no line, as the built-ins have none.
    for (uintptr_t address = place->address; place->address == address && lines != end; place--)
      if (place->line) *lines++ = place->line;
    if (lines == end) break;
  }
  return lines;
}

uint32_t runningLines(int32_t *lines, uint32_t most) {
  int32_t *next = lines, *end = lines + most;
  const VmFrame *frame = vm_top_context_p;
  const Entry *entry = compiled.entry;
  const uint32_t *exit = compiled.exit;
  while (next != end) {
    if (isReadable(entry, sizeof *entry) && entry->caller == frame) {
      next = addCompiled(exit, next, end);
      exit = entry->outerExit;
      entry = entry->outer > entry ? entry->outer : NULL;
    } else if (isReadable(frame, sizeof *frame)) {
      *next++ = frame->line;
      frame = frame->caller;
    } else {
      break;
    }
  }
  return next - lines;
}

// An error's `stack`. It has only the innermost calls, so that a deep one takes little heap.
Value stackOfError(void) {
  int32_t lines[MAX_LINES];
  uint32_t count = runningLines(lines, MAX_LINES);
  Object *stack = ecma_op_new_array_object(0);
  Value parts[2];
  parts[0] = asciiString("<anonymous>:", 12);
  for (uint32_t index = 0; index < count; index++) {
    parts[1] = integerValue(lines[index]);
    Value text = joinStrings(parts, 2);
    append(valueOf(stack), text);
    release(text);
  }
  ecma_free_value(parts[0]);
  return valueOf(stack);
}
