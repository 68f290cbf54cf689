#include "engine/launcher.h"
#include "engine/program.h"
#include "engine/recovery.h"

// Added to an index in CHOSEN_SLOT. Anything else there, such as the 0 of a power-on, chooses the list.
#define CHOICE_TAG 0x6a3e600

// NULL if the image has one game, or if its program has since been replaced.
static const uint32_t *chosenSlot(void) {
  const uint32_t *table = (const uint32_t *)(XIP_BASE + FlashMap_Pack);
  if (table[SlotTable_Magic] != Launcher_TableMagic || table[SlotTable_Version] != Launcher_Version) return NULL;
  if (*(const uint32_t *)(XIP_BASE + FlashMap_Program) != Launcher_ProgramMagic) return NULL;
  uint32_t index = CHOSEN_SLOT - CHOICE_TAG;
  return table + SlotTable_Words + (index < table[SlotTable_Count] ? index : 0) * SlotField_Words;
}

void mapChosenGame(Arena *arena) {
  const uint32_t *slot = chosenSlot();
  arena->packShift = slot ? slot[SlotField_Pack] : 0;
}

const char *chosenProgram(void) {
  const uint32_t *slot = chosenSlot();
  return (const char *)(XIP_BASE + FlashMap_Program + (slot ? slot[SlotField_Program] : 0));
}

Value launch(int choice) {
  if (choice >= 0) {
    CHOSEN_SLOT = CHOICE_TAG + choice;
    restart();
  }
  const uint32_t *slot = chosenSlot();
  if (!slot) return integerValue(0);
  return runProgram(chosenProgram(), slot[SlotField_ProgramBytes]);
}
