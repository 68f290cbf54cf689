// All that the kernel trusts. It lies outside the arena, so no offset can name it.
#pragma once
#include "base/heap.h"
#include "display/display.h"
#include "sound/speaker.h"

#define BUTTON_COUNT 8

typedef struct {
  Arena arena;
  // The copy of `pump` in `code`.
  void (*pump)(Display *display);
  uint32_t stamps;
  // The frames presented so far, which is also the number of the tick under way.
  uint32_t frames;
  // Each button's GPIO. One that the board lacks has a number past the last.
  uint8_t buttons[BUTTON_COUNT];
  Display display;
  Speaker speaker;
  // The copy of display/ram, which takes the rest.
  uint32_t code[];
} Workspace;

INLINE bool isArena(uintptr_t start, uint32_t bytes) {
  uint32_t before = start - SRAM_BASE, sram = SRAM_STRIPED_END - SRAM_BASE;
  return !(start & 3) && !(bytes & 7) && bytes > HEAP_START && before < sram && bytes <= sram - before;
}

// The scratch register outlives a reset, so what it points at must look like a workspace.
INLINE Workspace *attachedWorkspace(void) {
  uintptr_t address = WATCHDOG_SCRATCH2, before = address - SRAM_BASE;
  if (address & 3 || before > SRAM_STRIPED_END - SRAM_BASE - Workspace_Bytes) return NULL;
  Workspace *workspace = (Workspace *)address;
  return isArena((uintptr_t)workspace->arena.header, workspace->arena.bytes) ? workspace : NULL;
}

INLINE int readPad(const Workspace *workspace) {
  uint32_t low = ~GPIO_IN & ((1u << GPIO_COUNT) - 1), mask = 0;
  for (int i = BUTTON_COUNT; --i >= 0;) mask = mask << 1 | ((low >> workspace->buttons[i]) & 1);
  return mask;
}
