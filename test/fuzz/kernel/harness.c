// libFuzzer's entry points: each input is run as a script.
#include "input.h"
#include "machine.h"

// A bit for each op that this target may call.
static uint32_t allowedOps;

static int call(int op, const int32_t *args) { return allowedOps >> op & 1 ? callKernel(op, args) : 0; }

// Each piece ends where flash does, so that a read past it is caught.
static void feed(Input text, int pieceBytes) {
  for (int count = 1, status = JsonStatus_More; count && status == JsonStatus_More; text.at += count) {
    count = lesser(pieceBytes, text.end - text.at);
    writeFlash(Limit_FlashBytes - count, text.at, count);
    status = call(Op_JsonFeed, (int32_t[7]){Limit_Flash + Limit_FlashBytes - count, count});
  }
}

static void runStep(Step step) {
  int32_t args[7], count = step.data.end - step.data.at;
  switch (step.kind) {
    case Step_WriteArena: writeArena(step.number, step.data.at, count); break;
    case Step_WriteFlash: writeFlash(Limit_FlashBytes - step.number, step.data.at, count); break;
    case Step_Feed: feed(step.data, step.number + 1); break;
    case Step_Play:
      for (int blocks = step.number % 16; blocks--;) playBlock();
      break;
    default:
      for (int i = 0; i < 7; i++) args[i] = take(&step.data, 4);
      if (step.kind == Step_CallWithLength) args[0] += headerWord(Header_Out1);
      call(step.number % 32, args);
  }
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  const char *ops = getenv("KERNEL_OPS");
  allowedOps = ops ? strtoul(ops, NULL, 10) : UINT32_MAX;
  startMachine();
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Input input = {data, data + size};
  Setup setup = takeSetup(&input);
  if (setup.arenaBytes < HEAP_START) return 0;
  if (!attachArena(setup.arenaBytes, setup.width, setup.height, setup.rgb444)) return 0;
  for (int steps = 0; steps < Script_MaxSteps && input.at != input.end; steps++) runStep(takeStep(&input));
  callKernel(Op_Finish, (int32_t[7]){0});
  return 0;
}
