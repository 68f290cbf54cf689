// The kernel's workspace lies among our variables, outside both heaps. It then takes nothing from the game's pool, and
// cannot hold the C heap's end up against the stack.
#include "engine/kaluma.h"

void *ecma_arraybuffer_new_object_external(uint32_t length, void *data, void (*onFree)(void *data));

static _Alignas(8) uint8_t workspace[Workspace_Bytes];

Value newWorkspaceBuffer(void) {
  return (uintptr_t)ecma_arraybuffer_new_object_external(sizeof workspace, workspace, NULL) | VALUE_OBJECT;
}
