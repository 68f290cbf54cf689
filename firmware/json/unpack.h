#pragma once
#include "base/arena.h"

// `args` is the text's length, the scene, the columns and the room for the result.
int unpack(const Arena *arena, const int32_t *args);
