import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MachinePort } from '../../tools/device/driver/machine-port.ts';
import { push } from '../../tools/device/push.ts';
import { buildProject } from '../../tools/build/build.ts';
import { PACKAGE_ROOT } from '../../tools/base/files.ts';
import { createProject } from '../../tools/project/new/create-project.ts';
import { type Figure } from './measure.ts';
import { flashedBoard, waitFor, watchPins } from '../../tools/profile/timing.ts';

const BUDGET_MS = 1500;
/** Enough for littlefs to compact the game's folder twice, which is what makes some pushes slower. */
const EDITS = 6;

/** From a push's first byte until the backlight shows the edited game: the slowest of a few edits in a row. */
async function editTime(name: string, folder: string): Promise<Figure> {
  let build = await buildProject(folder);
  const machine = await flashedBoard(build);
  const port = new MachinePort(machine);
  const backlight = watchPins(machine)(build.board.panel.backlight ?? -1);
  waitFor(machine, () => backlight.length > 0);
  // As `flash` ends.
  await push(port, build);

  const path = join(folder, 'game.json');
  let slowestMs = 0;
  for (let edit = 0; edit < EDITS; edit++) {
    const text = readFileSync(path, 'utf8');
    writeFileSync(path, text.replace(/("background": *\[)\d+/, `$1${10 ** (edit % 3) + edit}`));
    build = await buildProject(folder);
    const startMs = machine.timeMs;
    const { files, code, status } = await push(port, build);
    if (files.join() !== 'game.json' || code || status.state !== 'running') {
      throw new Error(`the push did something else: ${JSON.stringify({ files, code, status })}`);
    }
    slowestMs = Math.max(slowestMs, backlight.at(-1)! - startMs);
  }
  const size = `${Math.round(build.project.files.get('game.json')!.length / 1000)} kB`;
  return { name: `push: edit to screen, ${name}, ${size}`, value: slowestMs, unit: 'ms', budget: BUDGET_MS };
}

/** How long an edit to `game.json` takes to show, in a new project and in `games/quest`. */
export async function pushTime(): Promise<Figure[]> {
  const parent = mkdtempSync(join(tmpdir(), 'picogame-bench-'));
  const [fresh, quest] = [join(parent, 'fresh'), join(parent, 'quest')];
  try {
    createProject(fresh, 'topdown');
    cpSync(join(PACKAGE_ROOT, 'games/quest'), quest, { recursive: true });
    return [await editTime('new project', fresh), await editTime('quest', quest)];
  } finally {
    rmSync(parent, { recursive: true, force: true });
  }
}
