// One pool of RAM: the arena is a block of JerryScript's heap, which grows when a scene needs room and gives room back
// when the engine does. An arena that `newArenaBuffer` did not make keeps its size.
#pragma once
#include "workspace.h"

// `Op.Grow`.
bool growArena(Workspace *workspace, uint32_t bytes);
// Gives back the arena's free end, if that is large.
void shrinkArena(Workspace *workspace);
// `Op.HasRoom`.
bool hasRoom(Workspace *workspace, uint32_t bytes, uint32_t runBytes);
// `Op.Tidy`.
void tidyPool(const Arena *arena);
// `Op.Measure`.
int measurePool(const Arena *arena);
// Gives the engine what the arena can spare, for an allocation that has found no room.
void relievePressure(uint32_t bytes);
