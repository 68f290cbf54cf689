// The record that `for...of`, an array pattern or a spread keeps in its frame.
#pragma once
#include "compiled/state.h"

// How it goes on. Only one BY_PROTOCOL is among the handlers, since only it may have to be closed.
enum { BY_INDEX, BY_PROTOCOL, BY_ASCII, BY_CHARACTER, BY_ENTRY, ENDED = Word_Empty };

typedef struct {
  // BY_ASCII has the address of its text's end in `outer`, and that of the next character in `position`.
  Handler handler;
  // What is gone through, or else its iterator.
  Value source;
  // An index, or the iterator's `next`.
  uint32_t position;
} Iteration;

_Static_assert(sizeof(Iteration) == 4 * FrameRecord_IterationWords, "compiled-format.ts has the size");
