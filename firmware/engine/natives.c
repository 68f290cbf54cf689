// The runtime's native functions. Compiled code calls them without passing through the engine.
#include "engine/string-forms.h"
#include "engine/strings.h"
#include "workspace.h"

Value kernelEntry(void);
Value jerry_create_external_function(NativeHandler *handler);

// Makes a string of the arena's bytes, given an offset and a length. `TextDecoder` would need a view, which costs more than
// a short string. An allocation of the engine's does not move the arena.
BUSY static Value readText(Value, Value, const Value *args, uint32_t count) {
  const Workspace *workspace = attachedWorkspace();
  uint32_t offset = args[0] >> 4, bytes = args[1] >> 4;
  if (count != 2 || !workspace || !inHeap(&workspace->arena, offset, bytes)) return EMPTY_STRING;
  return valueOfString(stringOfUtf8(arenaAt(&workspace->arena, offset), bytes));
}

Value newTextReader(void) { return jerry_create_external_function(readText); }

static Value runOp(Value, Value, const Value *, uint32_t) { return kernelEntry(); }

Value newOpRunner(void) { return jerry_create_external_function(runOp); }
