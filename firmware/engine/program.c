#include "engine/program.h"
#include "base/rp2040.h"
#include "compiled/calls.h"
#include "engine/launcher.h"
#include "engine/names.h"

#define SECTOR_BYTES 4096

typedef struct Bytecode Bytecode;
typedef struct Object Object;

void jerry_register_magic_strings(const char *const *names, uint32_t count, const uint32_t *sizes);
void ecma_bytecode_ref(Bytecode *code);
void ecma_bytecode_deref(Bytecode *code);
Object *ecma_builtin_get_global(void);
Object *ecma_get_global_environment(Object *global);
Object *ecma_op_create_simple_function_object(Object *scope, const Bytecode *code);
uint32_t km_prog_get_size(void);
int km_flash_erase(uint32_t sector, uint32_t count);

INLINE uint32_t fieldOf(const char *program, int field) { return *(const uint32_t *)(program + field); }

static bool isBytecode(const char *program) {
  return !((uintptr_t)program & 7) && fieldOf(program, ProgramField_Magic) == Program_Magic;
}

// A program that is half written, or was made for another place, must not get as far as the engine.
static bool isWhole(const char *program) {
  uint32_t bytes = fieldOf(program, ProgramField_Bytes), sum = 0;
  if (fieldOf(program, ProgramField_Address) != (uintptr_t)program || bytes < ProgramField_End) return false;
  if (bytes > XIP_BASE + FlashMap_Engine - (uintptr_t)program) return false;
  const uint32_t *words = (const uint32_t *)program, *checksum = words + ProgramField_Checksum / 4;
  for (const uint32_t *word = words; word != checksum; word++) sum = sum * Program_ChecksumFactor + *word;
  for (const uint32_t *word = checksum + 1, *end = words + bytes / 4; word != end; word++)
    sum = sum * Program_ChecksumFactor + *word;
  return sum == *checksum;
}

// Bytecode knows a name by its index in the table, so it can run only on an engine that has taken that table.
static bool isRegistered(const char *program) {
  return isBytecode(program) && fieldOf(program, ProgramField_Names) == (uintptr_t)lit_magic_string_ex_array;
}

// An engine that will not load the program keeps Kaluma's own table, so a push can rewrite flash under it.
__attribute__((used)) static void registerNames(const char *const *names, uint32_t count, const uint32_t *sizes,
                                                bool willLoad) {
  const char *program = chosenProgram();
  nameTable = NULL;
  resetCompiled();
  if (willLoad && isBytecode(program) && isWhole(program)) {
    names = (const char *const *)fieldOf(program, ProgramField_Names);
    count = fieldOf(program, ProgramField_NameCount);
    sizes = (const uint32_t *)fieldOf(program, ProgramField_NameSizes);
    nameTable = (const NameTable *)fieldOf(program, ProgramField_NameHash);
  }
  jerry_register_magic_strings(names, count, sizes);
}

// `km_runtime_init` has its argument `load` in r5.
__attribute__((naked)) void registerNamesEntry(void) { __asm__("push {r4, lr}\nmovs r3, r5\nbl registerNames\npop {r4, pc}"); }

Value loadProgram(const char *name, uint32_t nameBytes, const char *text, uint32_t bytes, uint32_t options) {
  if (!isRegistered(text)) return jerry_parse(name, nameBytes, text, bytes, options);
  Object *scope = ecma_get_global_environment(ecma_builtin_get_global());
  const Bytecode *script = (const Bytecode *)fieldOf(text, ProgramField_Script);
  return (uintptr_t)ecma_op_create_simple_function_object(scope, script) | VALUE_OBJECT;
}

Value runProgram(const char *text, uint32_t bytes) {
  Value script = loadProgram(NULL, 0, text, bytes, JERRY_PARSE_STRICT_MODE);
  if (jerry_value_is_error(script)) return script;
  Value result = jerry_run(script);
  jerry_release_value(script);
  return result;
}

void refBytecode(Bytecode *code) {
  if ((uintptr_t)code >= SRAM_BASE) ecma_bytecode_ref(code);
}

void derefBytecode(Bytecode *code) {
  if ((uintptr_t)code >= SRAM_BASE) ecma_bytecode_deref(code);
}

uint32_t soundProgramBytes(void) {
  const char *program = (const char *)(XIP_BASE + FlashMap_Program);
  return isBytecode(program) && !isWhole(program) ? 0 : km_prog_get_size();
}

int eraseProgram(uint32_t firstSector) {
  if (isRegistered(chosenProgram())) {
    // What `.reset` does.
    jerry_cleanup();
    km_system_cleanup();
    km_io_cleanup();
    km_runtime_init(false, false);
  }
  return km_flash_erase(firstSector, (FlashMap_Engine - FlashMap_Program) / SECTOR_BYTES);
}
