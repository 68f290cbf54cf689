import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Fault } from '../../base/fault.ts';
import { fileFault, isTaken } from '../../base/files.ts';
import { IDENTIFIER } from '../../project/format/value-shapes.ts';
import { RESERVED } from '../../project/migrate/story-stubs.ts';
import { MAIN_TS, STORY_TS } from '../../base/file-names.ts';
import type { Site } from './disk.ts';

const MAIN = `// The stock player, as a start for rules of your own.
import { Director, Game, run, stockHero, StockPlayer, Story } from 'picogame-ts';
import * as scripts from './story.ts';

const game = new Game();
const player = new StockPlayer(new Story(new Director(), game, scripts), stockHero(game.player));

run(() => player.tick());
`;

/** Each is exported under its name, which may be a word that JavaScript reserves. */
function storyText(scripts: string[]): string {
  const names = scripts.filter((name) => IDENTIFIER.test(name));
  const stubs = (names.length > 0 ? names : ['greet']).map((name) => {
    const body = `(d: Director): Steps {\n  yield* d.text('This is the script ${name}.');\n}\n`;
    return RESERVED.includes(name)
      ? `function* ${name}Script${body}export { ${name}Script as ${name} };\n`
      : `export function* ${name}${body}`;
  });
  const head = `// A zone's "script" names an export of this file. Each \`yield\` waits a tick.\n`;
  return [`${head}import type { Director, Steps } from 'picogame-ts';\n`, ...stubs].join('\n');
}

/** Makes `story.ts`, with a stub for each of `scripts`, or `main.ts` and the `story.ts` that it needs. Neither is ever replaced. */
export function createCode({ folder }: Site, name: string, scripts: string[]): string[] {
  const wanted = name === MAIN_TS ? MAIN_TS : STORY_TS;
  if (isTaken(join(folder, wanted)))
    throw new Fault('this exists already, and is yours to edit', { file: wanted });
  const made = [...new Set([STORY_TS, wanted])].filter((file) => !isTaken(join(folder, file)));
  for (const file of made) {
    try {
      writeFileSync(join(folder, file), file === MAIN_TS ? MAIN : storyText(scripts), { flag: 'wx' });
    } catch (error) {
      throw fileFault('write', join(folder, file), error);
    }
  }
  return made;
}
