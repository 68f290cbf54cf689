// Compiled code counts no references: its values are temporaries, which nobody owns. An object stays alive while a word
// of the stack points at it, since the collector scans the stack. A double lies in a cell. A string is held once by a
// table of ours, until no word of the stack has it.
#include "compiled/state.h"
#include "engine/allocate.h"
#include "engine/stack.h"
#include "engine/string-forms.h"

enum { FIRST_HELD = 64 };
// Strings that may be held for nothing before they are looked through.
enum { SPARE_STRING_BYTES = 4096 };
// No address in RAM has this bit.
#define IS_IN_USE 0x80000000u

extern uintptr_t sbrk_heap_end;
void destroyString(String *string);

// Only a deep recursion needs a larger table than the first.
static Value firstHeld[FIRST_HELD];
static struct {
  Value *table;
  uint32_t mask, count, bytes;
} held;

// RAM has too few words for a string's count to overflow.
BUSY Value copyOwned(Value value) {
  if (isDouble(value)) {
    double *box = newNumberBox();
    *box = *boxOf(value);
    return (uintptr_t)box + VALUE_DOUBLE;
  }
  if (tagOf(value) != VALUE_STRING) return ecma_copy_value(value);
  String *string = (String *)(value - VALUE_STRING);
  if (!(string->formAndCount & STATIC_STRING)) string->formAndCount += STRING_REFERENCE;
  return value;
}

void releaseOwned(Value value) {
  if (isDouble(value)) return releaseNumberBox(boxOf(value));
  if (tagOf(value) != VALUE_STRING) return ecma_free_value(value);
  String *string = (String *)(value - VALUE_STRING);
  if (!(string->formAndCount & STATIC_STRING) && (string->formAndCount -= STRING_REFERENCE) < STRING_REFERENCE) destroyString(string);
}

// The place in the table that has the value, or is empty.
INLINE Value *heldPlace(Value value) {
  uint32_t at = value >> 4;
  while (held.table[at &= held.mask] && (held.table[at] ^ value) << 1) at++;
  return held.table + at;
}

// Entries move toward their first choice, so the walk starts at an empty place.
__attribute__((noinline)) void sweepHeld(void) {
  held.bytes = 0;
  if (!held.count) return;
  EACH_STACK_WORD (word) {
    if (*word >> 20 != SRAM_BASE >> 20 || !isOwned(*word)) continue;
    Value *place = heldPlace(*word);
    if (*place) *place |= IS_IN_USE;
  }
  Value *first = held.table, *last = first + held.mask, *place = first;
  while (*place) place++;
  for (Value *start = place; (place = place == last ? first : place + 1) != start;) {
    Value value = *place;
    if (!value) continue;
    *place = 0;
    if (value & IS_IN_USE) {
      *heldPlace(value) = value - IS_IN_USE;
    } else {
      held.count--;
      releaseOwned(value);
    }
  }
}

static void resizeHeld(Value *table, uint32_t size) {
  Value *old = held.table;
  uint32_t oldSize = held.mask + 1;
  for (uint32_t at = 0; at < size; at++) table[at] = 0;
  held.table = table;
  held.mask = size - 1;
  for (uint32_t at = 0; at < oldSize; at++)
    if (old[at]) *heldPlace(old[at]) = old[at];
  if (oldSize > FIRST_HELD) releaseBlock(old, 4 * oldSize);
}

OUT_OF_LINE Value makeRoomAfter(Value value) {
  volatile Value onStack = value;
  sweepHeld();
  uint32_t size = 2 * (held.mask + 1);
  if (4 * held.count > size) resizeHeld(allocateBlock(4 * size), size);
  return onStack;
}

// Takes over a reference to a value that the table does not have.
INLINE Value hold(Value value, Value *place) {
  *place = value;
  return 4 * ++held.count <= 3 * held.mask && held.bytes < SPARE_STRING_BYTES ? value : makeRoomAfter(value);
}

// `jsBorrow` of what is no double.
BUSY Value borrowCounted(Value value) {
  if (!isOwned(value) || value < SRAM_BASE) return value;
  Value *place = heldPlace(value);
  return *place ? value : hold(copyOwned(value), place);
}

// Roughly.
INLINE uint32_t bytesOf(const String *string) {
  uint32_t form = string->formAndCount & FORM_MASK;
  return form == FORM_ASCII ? string->ascii.lastIndex : form == FORM_SHORT ? string->brief.bytes : form == FORM_LONG ? SPARE_STRING_BYTES : 0;
}

BUSY Value adoptString(Value string) {
  if (!isOwned(string) || string < SRAM_BASE) return string;
  Value *place = heldPlace(string);
  if (*place) return releaseOwned(string), string;
  if (tagOf(string) == VALUE_STRING) held.bytes += bytesOf(stringIn(string));
  return hold(string, place);
}

Value adopt(Value result) {
  // The engine may have moved the end of the C heap. None of this folder's C uses r11, so it reaches compiled code.
  __asm__ volatile("mov r11, %0" : : "r"(sbrk_heap_end + STACK_MARGIN_BYTES));
  if (result == Word_Thrown) throwPending();
  if (isObject(result)) {
    objectOf(result)->flags -= ONE_REFERENCE;
    kindOf(objectOf(result));
  }
  if (!isDouble(result)) return adoptString(result);
  double number = *boxOf(result);
  releaseNumberBox(boxOf(result));
  return jsNumber(number);
}

BUSY void assign(Value *slot, Value value) {
  if (isDouble(*slot) && isDouble(value)) {
    *boxOf(*slot) = *boxOf(value);
    return;
  }
  Value copy = kept(value), old = *slot;
  *slot = copy;
  release(old);
}

// The owner is an argument only so that it is on the stack.
BUSY void assignFor(Object *owner, Value *slot, Value value) {
  (void)owner;
  assign(slot, value);
}

void resetHeld(void) {
  held.count = held.bytes = 0;
  held.mask = -1;
  resizeHeld(firstHeld, FIRST_HELD);
}

// When no compiled code is running any more.
void releaseHeld(void) {
  sweepHeld();
  if (held.table != firstHeld) resizeHeld(firstHeld, FIRST_HELD);
}
