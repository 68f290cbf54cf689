import { join } from 'node:path';
import type { Picture } from '../../../host-sim/hardware/picture.ts';
import { boot } from '../../testing/boot.ts';
import type { RunningGame } from '../../device/driver/running-game.ts';
import { encodePng } from '../../import/art/png.ts';
import { asciiJson } from '../../../host-sim/console/ascii-json.ts';
import { assemble, sourcesFor } from '../../bundle/assemble.ts';
import { asFault } from '../../device/driver/game-fault.ts';
import { Fault } from '../../base/fault.ts';
import { PACKAGE_ROOT } from '../../base/files.ts';
import type { Project } from '../../project/read/project.ts';
import { newQueue } from '../../base/queue.ts';
import type { CardList, Preview } from '../model/protocol.ts';

/** A card takes a few ticks to turn over. One that never comes to rest is pictured after this many. */
const MAX_TICKS = 30;

/** The story that was last listed, running, and the pictures that it has given. */
let latest: { version: string; game: RunningGame; pictures: Map<string, Uint8Array> } | undefined;
/** There is one panel, and the latest story to be asked for must be the one that stays. */
const queue = newQueue();
const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> => queue(work).catch(asFault);

async function restingScreen(game: RunningGame): Promise<Picture> {
  let picture: Picture | undefined;
  for (let tick = 0; tick < MAX_TICKS; tick++) {
    await game.step();
    const [before, now] = [picture, (picture = await game.screen())];
    if (before?.pixels.every((color, at) => color === now.pixels[at])) break;
  }
  return picture!;
}

/** Lists the cards of a project's story, and starts it on the simulator for `cardPicture`. */
export function listCards(project: Project, board?: string): Promise<CardList> {
  return inTurn(async () => {
    const cards = (project.story?.compiled.cards ?? []).map(({ id, deck }) => ({ id, deck }));
    if (cards.length === 0) return { version: '', cards };
    const sources = sourcesFor(join(PACKAGE_ROOT, 'tools/editor/cards/preview.ts'));
    const build = await assemble(project, sources, { board });
    const version = `${board} ${build.packHash}`;
    if (latest?.version !== version)
      latest = { version, game: await boot(build, { on: 'sim' }), pictures: new Map() };
    return { version, cards };
  });
}

/** The panel as it shows a deck or one side of a card, as a PNG. */
export function cardPicture(what: Preview): Promise<Uint8Array> {
  return inTurn(async () => {
    const key = asciiJson(what);
    if (latest?.pictures.has(key)) return latest.pictures.get(key)!;
    if (!(await latest?.game.evaluate(`preview(${key})`)))
      throw new Fault('the story has no such card or deck now; open Cards again');
    const png = encodePng(await restingScreen(latest!.game));
    latest!.pictures.set(key, png);
    return png;
  });
}
