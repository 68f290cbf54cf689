// Several games in one image. docs/launcher.md has the layout.
#pragma once
#include "base/arena.h"
#include "engine/kaluma.h"

// Makes flash addresses lead to the chosen game's pack, if the image has several.
void mapChosenGame(Arena *arena);
// Where the chosen game's blob lies, or the only game's.
const char *chosenProgram(void);
// With a slot's index, restarts into that slot. With -1, runs the chosen slot's blob and gives its result.
Value launch(int choice);
