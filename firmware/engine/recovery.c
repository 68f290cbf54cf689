// Running out of heap ends at a breakpoint, and so in a HardFault, whose vector `build` points here.
#include "engine/recovery.h"
#include "compiled/calls.h"
#include "engine/free-runs.h"
#include "engine/program.h"

// Values of FAULT_STATE. Any other means that there has been no fault.
enum { OUT_OF_HEAP = 0x6a3e531, CRASHED, BEING_REPORTED };
// The words that the core stacks on an exception.
enum { FRAME_PC = 6, FRAME_XPSR };

#define XPSR_EXCEPTION 0x3fu
#define XPSR_THUMB (1u << 24)
// The watchdog counts twice a microsecond (erratum RP2040-E1).
#define RELEASE_WAIT_COUNTS (2 * 5000000)

// A `FaultField` record. It outlasts the restart, and means something only as FAULT_STATE says.
static int32_t lastFault[FaultField_Words];
static uint32_t refusedBytes;

// It is repeated because nothing shows on the panel, and what is printed before a computer listens is lost.
static const char rescueScript[] =
    "global.picogame={fault:'the program ran out of memory before it could start; "
    "move data from code into files, or keep less of it'};"
    "(say=>{say();setInterval(say,5000)})(()=>console.log('picogame: error: '+picogame.fault))";

static void armWatchdog(void) {
  PSM_WDSEL = WDSEL_ALL_BUT_OSCILLATORS;
  WATCHDOG_SCRATCH4 = 0;
  WATCHDOG_LOAD = RELEASE_WAIT_COUNTS;
  WATCHDOG_CTRL = WATCHDOG_ENABLE;
}

void restart(void) {
  armWatchdog();
  WATCHDOG_CTRL = WATCHDOG_TRIGGER;
  for (;;) {
  }
}

void noteRefusal(uint32_t bytes) { refusedBytes = bytes; }

void reportFault(const Arena *arena) {
  uint32_t state = FAULT_STATE;
  FAULT_STATE = 0;
  int32_t *record = recordAt(arena, HEAP_START + sizeof(Head), FaultField_Words);
  if (record && (state == OUT_OF_HEAP || state == CRASHED)) {
    FAULT_STATE = BEING_REPORTED;
    copyBytes(record, lastFault, sizeof lastFault);
    record[FaultField_IsOutOfHeap] = state == OUT_OF_HEAP;
    arena->header[Header_Out0] = HEAP_START + sizeof(Head);
  }
}

static void noteFault(const Workspace *workspace) {
  HeapUse use = heapUse(&workspace->arena);
  lastFault[FaultField_Wanted] = refusedBytes;
  lastFault[FaultField_Tick] = workspace->frames;
  lastFault[FaultField_Arena] = workspace->arena.bytes - use.freeBytes - use.lentBytes;
  lastFault[FaultField_Objects] = jmem_heap_stats.objects + jmem_heap_stats.properties;
  lastFault[FaultField_Strings] = jmem_heap_stats.strings;
  lastFault[FaultField_Free] = use.freeBytes + freeHeapBytes();
  uint32_t count = runningLines(lastFault + FaultField_Lines, FaultField_Words - FaultField_Lines);
  for (int field = FaultField_Lines + count; field < FaultField_Words; field++) lastFault[field] = 0;
}

// The end of Kaluma's `main` over again, with a message in place of the program. USB stays up.
__attribute__((used)) static void rescue(void) {
  __asm__ volatile("cpsie i");
  km_system_cleanup();
  km_io_init();
  km_repl_init(false);
  km_runtime_init(false, true);
  runProgram(rescueScript, sizeof rescueScript - 1);
  km_io_run(true);
}

__attribute__((naked)) static void rescueOnFreshStack(void) {
  __asm__("ldr r0, =0x20042000\nmov sp, r0\nbl rescue\n.ltorg");
}

__attribute__((used)) static void onFault(uint32_t *frame) {
  Workspace *workspace = attachedWorkspace();
  stopChannel();
  stopSpeaker();
  // A restart would only come back here if the runtime never came up, or could not report the last fault.
  bool wouldLoop = !workspace || within(FAULT_STATE, OUT_OF_HEAP, BEING_REPORTED);
  if (wouldLoop && !(frame[FRAME_XPSR] & XPSR_EXCEPTION)) {
    FAULT_STATE = WATCHDOG_SCRATCH2 = 0;
    frame[FRAME_PC] = (uintptr_t)rescueOnFreshStack & ~1u;
    frame[FRAME_XPSR] = XPSR_THUMB;
    return;
  }
  if (workspace) noteFault(workspace);
  FAULT_STATE = frame[FRAME_PC] == Instruction_exit_breakpoint ? OUT_OF_HEAP : CRASHED;
  // A button that is still held would skip the program, and the message with it. The watchdog limits the wait.
  armWatchdog();
  while (workspace && readPad(workspace)) {
  }
  restart();
}

// LR still holds the exception's return value when `onFault` starts.
__attribute__((naked)) void faultEntry(void) { __asm__("mov r0, sp\nldr r1, =onFault\nbx r1\n.ltorg"); }
