// What is done with a draft by the tools that the command line uses. Each may take seconds.
import { NoBoard } from '../../device/discovery.ts';
import { flash } from '../../device/flash.ts';
import { SilentDevice } from '../../device/identify.ts';
import { NeedsFlash, push } from '../../device/push.ts';
import { SerialBoardPort, withPort } from '../../device/serial-port.ts';
import { forBoard } from '../../bytecode/program.ts';
import { buildProject } from '../../build/build.ts';
import { buildUf2 } from '../../uf2/flash-image.ts';
import type { Build } from '../../bundle/assemble.ts';
import { checkProject } from '../../check/check.ts';
import { readCodeFacts } from '../../check/code-facts.ts';
import { statusWarnings } from '../../device/game-status.ts';
import { Fault, type Problem } from '../../base/fault.ts';
import { requireFirmware } from '../../uf2/firmware.ts';
import { newsOf } from '../../play/live-build.ts';
import type { OpenProject } from '../../project/read/find-game.ts';
import { assembleProject, type Project } from '../../project/read/project.ts';
import type { Job, News, Report } from '../model/protocol.ts';
import { cardPicture, listCards } from './card-pictures.ts';
import type { Site } from './disk.ts';
import { openDraft } from './open-draft.ts';

/** A job, with all that the server knows besides. */
export interface Order extends Job {
  site: Site;
  serial?: string;
  drive?: string;
  limitMs?: number;
}

/** Tells the page how a job is going. */
export type Tell = (news: News) => void;

/** Saving puts these right. */
const MENDED_BY_SAVING = /run `picogame (art|fmt)`$/;

function projectOf(opened: OpenProject): Project {
  const faults: Problem[] = [];
  const project = assembleProject(opened, faults);
  if (faults.length > 0) throw new Fault(faults);
  return project;
}

const build = async ({ site, board }: Order, opened: OpenProject) =>
  buildProject(site.folder, { board, project: projectOf(opened) });

/** The zone scripts that play the cards and decks of a Rea story. */
function visitsOf({ story }: Project): string[] {
  const cards = story?.compiled.cards ?? [];
  return [
    ...new Set(cards.flatMap(({ deck }) => (deck ? `deck:${deck}` : []))),
    ...cards.map(({ id }) => `card:${id}`),
  ];
}

/** Builds and checks. The build makes the memory's figures exact, and finds the faults in the code. */
async function examine(order: Order): Promise<{ report: Report; built?: Build }> {
  const { opened } = openDraft(order.site, order.draft);
  const built = order.quick
    ? undefined
    : await build(order, opened).catch((error) => {
        if (error instanceof Fault) return error;
        throw error;
      });
  const how =
    !built || built instanceof Fault
      ? { skipLoading: true }
      : { project: built.project, config: built.config };
  const { errors, warnings, usage } = await checkProject(order.site.folder, { opened, ...how });
  const { scripts, flagsSet } = await readCodeFacts(opened.folder);
  const { project } = how;
  const report = {
    errors: built instanceof Fault && errors.length === 0 ? built.problems : errors,
    warnings: warnings.filter(({ message }) => !MENDED_BY_SAVING.test(message)),
    usage,
    scripts: [...scripts, ...(project ? visitsOf(project) : [])],
    flags: [...flagsSet, ...(project?.story?.flagsSet ?? [])],
  };
  return { report, built: built instanceof Fault ? undefined : built };
}

async function soundBuild(order: Order): Promise<Build> {
  const { report, built } = await examine(order);
  if (report.errors.length > 0) throw new Fault(report.errors);
  return built!;
}

/** Pushes what has changed; or, to a board that needs it or is in its boot loader, the whole image. */
async function send(order: Order, tell: Tell): Promise<string> {
  const built = await soundBuild(order);
  const options = {
    drive: order.drive,
    limitMs: order.limitMs,
    onProgress: (text: string) => tell({ type: 'progress', text }),
    onNotice: (text: string) => tell({ type: 'notice', text }),
  };
  const { status } = await withPort(order.serial, (port) => push(port, built, options)).catch(
    async (error) => {
      if (![NeedsFlash, NoBoard, SilentDevice].some((kind) => error instanceof kind)) throw error;
      const port = new SerialBoardPort(order.serial);
      return flash(port, built, requireFirmware(), options).finally(() => port.close());
    },
  );
  const [warning] = statusWarnings(status, 'the game is on the board');
  return warning?.message ?? `The game is running on the ${built.board.name}.`;
}

/** The jobs, by name. */
export const JOBS = {
  check: async (order: Order) => (await examine(order)).report,
  play: async (order: Order) => newsOf(await build(order, openDraft(order.site, order.draft).opened)),
  uf2: async (order: Order) =>
    buildUf2(await forBoard(await soundBuild(order), requireFirmware()), requireFirmware()),
  send,
  cards: async ({ site, draft, board }: Order) => listCards(projectOf(openDraft(site, draft).opened), board),
  cardPicture,
};
