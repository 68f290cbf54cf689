// The methods of Map, Set, WeakMap and WeakSet, for other code to call.
#pragma once
#include "engine/entries.h"

// The engine's numbers for the methods. Those from KEYS on make iterators.
enum { ADD = 1, CLEAR, DELETE_WEAK, DELETE, FOR_EACH, HAS, SIZE, GET, SET, KEYS };

// A method whose first argument is a key, on a collection of the right class.
Value callWithKey(uint32_t method, Value self, const Value *arguments);
