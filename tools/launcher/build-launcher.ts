import { dirname, join } from 'node:path';
import type { Board } from '../../runtime/core/board/board.ts';
import { iconSide, LISTINGS_FILE, type SelectorConfig } from '../../runtime/launcher/listing.ts';
import { asciiJson } from '../../host-sim/console/ascii-json.ts';
import { assemble, type Build, type BuildOptions, sourcesFor } from '../bundle/assemble.ts';
import { cachedBundle } from '../bundle/bundle-cache.ts';
import { buildCheckedProject } from '../check/checked-build.ts';
import { Fault, type Problem } from '../base/fault.ts';
import { displayPath, PACKAGE_ROOT } from '../base/files.ts';
import { SAVE_LIMIT_BYTES } from '../project/read/project.ts';
import { readListing } from './listing.ts';

/** The list's `id`, which no game beside it may have. */
const LAUNCHER_ID = 'picogame-launcher';

const LIST_PATH = join(PACKAGE_ROOT, 'runtime/launcher/list.ts');
const SELECTOR_PATH = join(PACKAGE_ROOT, 'runtime/launcher/selector.ts');

/** Checks and builds one project as a game, or several as one image with a launcher. */
export function buildProjects(paths: string[], options: BuildOptions = {}): Promise<Build> {
  return paths.length > 1 ? buildLauncher(paths, options) : buildCheckedProject(paths[0] ?? '.', options);
}

/**
 * Checks and builds the projects into one image, which boots to a list of them in this order. The result is
 * the list's own build, with the games' in `launcher`.
 */
export async function buildLauncher(paths: string[], options: BuildOptions = {}): Promise<Build> {
  const games: Build[] = [];
  for (const path of paths) games.push(await buildCheckedProject(path, options));
  refuseSharedIds(games);
  const list = await buildList(paths, games[0].board, options);
  const slots = [list, ...games];
  return {
    ...list,
    warnings: slots.flatMap((slot) => slot.warnings),
    watchFiles: [...new Set(slots.flatMap((slot) => slot.watchFiles))],
    launcher: { selector: await selectorFor(list.board), games },
  };
}

const placeOf = ({ project }: Build): string => displayPath(project.jsonPath ?? project.folder);

function refuseSharedIds(games: Build[]): void {
  const owners = new Map([[LAUNCHER_ID, 'the launcher']]);
  for (const game of games) {
    const { id } = game.config;
    if (owners.has(id)) {
      throw new Fault(
        `its id, "${id}", is also that of ${owners.get(id)}, so they would share saves; ` +
          'name each project once, and give this one its own "id" or folder name',
        { file: placeOf(game) },
      );
    }
    owners.set(id, placeOf(game));
  }
}

function buildList(paths: string[], board: Board, options: BuildOptions): Promise<Build> {
  const warnings: Problem[] = [];
  const files = new Map<string, Uint8Array>();
  const listings = paths.map((path, index) => {
    const { listing, icon } = readListing(path, iconSide(board.panel), warnings);
    if (icon) files.set((listing.icon = `${index}.pal8`), icon);
    return listing;
  });
  files.set(LISTINGS_FILE, Buffer.from(JSON.stringify(listings)));
  const project = {
    id: LAUNCHER_ID,
    folder: dirname(LIST_PATH),
    mainPath: LIST_PATH,
    files,
    sidecars: [],
    sounds: [],
    warnings,
    saveLimitBytes: SAVE_LIMIT_BYTES,
    sourcePaths: [],
  };
  return assemble(project, sourcesFor(LIST_PATH), options);
}

async function selectorFor({ buttons, panel }: Board): Promise<string> {
  const present = (pins: (number | undefined)[]) => pins.filter((pin) => pin !== undefined);
  const chord = [buttons.x, buttons.b, buttons.a];
  const config: SelectorConfig = {
    buttons: Object.values(buttons),
    chord: chord.includes(undefined) ? [] : present(chord),
    panelPins: present([panel.backlight, panel.reset]),
  };
  const { code } = await cachedBundle({ ...sourcesFor(), modules: [SELECTOR_PATH] });
  return `(PICOGAME_CONFIG=>{${code}\n})(${asciiJson(config)})`;
}
