#pragma once
#include "base/arena.h"

// A particle layer's words, with its checked count and capacity; NULL if either is out of range.
int32_t *readLayer(const Arena *arena, uint32_t offset, int *count, int *capacity);

// `burst` is the count, x, y, speed, life and colour.
void emitParticles(const Arena *arena, uint32_t offset, const int32_t *burst);
void stepParticles(const Arena *arena, uint32_t offset);
