// Makes strings of the arena's bytes. `TextDecoder` would need a view for each, which costs more than a short string.
#include "engine/string-forms.h"
#include "workspace.h"

typedef Value Handler(Value function, Value self, const Value *args, uint32_t count);

Value jerry_create_external_function(Handler *handler);
String *ecma_new_ecma_string_from_utf8_converted_to_cesu8(const uint8_t *text, uint32_t bytes);

// It takes an offset and a length, as small integers. An allocation of the engine's does not move the arena.
static Value readText(Value, Value, const Value *args, uint32_t count) {
  const Workspace *workspace = attachedWorkspace();
  const uint8_t *text = workspace && count == 2 ? spanAt(&workspace->arena, args[0] >> 4, args[1] >> 4) : NULL;
  return valueOfString(ecma_new_ecma_string_from_utf8_converted_to_cesu8(text, text ? args[1] >> 4 : 0));
}

Value newTextReader(void) { return jerry_create_external_function(readText); }
