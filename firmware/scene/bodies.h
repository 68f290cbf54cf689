// Moving, animating and colliding sprites.
#pragma once
#include "base/arena.h"

void step(const Arena *arena, const int32_t *scene, int time);
int overlaps(const Arena *arena, const int32_t *scene, int first, int second);
