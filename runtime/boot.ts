// The first module of every blob: it brings the board up before any of the game's code runs.
import './built-ins/index.ts';
import { startPanel } from './core/kernel/panel.ts';
import { hook, screen } from './core/board/wrapper.ts';
import { startButtons } from './core/input/buttons.ts';
import { attachKernel, detachKernel } from './core/kernel/arena.ts';
import { freeArena, usedArena } from './core/kernel/pool.ts';
import { prepareErrorScreen } from './loop/error-screen.ts';
import { lastFault } from './loop/last-fault.ts';
import { startLoop, step } from './loop/loop.ts';
import { composeWorld } from './scene/scene.ts';

detachKernel();
startButtons();
startPanel();
attachKernel();
const fault = lastFault();
startLoop();
Object.assign(hook, {
  world: () => [screen.width, screen.height],
  compose: composeWorld,
  freeArena,
  usedArena,
  step,
  fail: prepareErrorScreen(),
  pad: 0,
  pointer: [-1, -1],
  frame: 0,
  fault,
});
// The game is not run again, since it would most likely end the same way.
if (fault) throw fault;
