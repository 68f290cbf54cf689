import type { Problem } from '../base/fault.ts';
import { isTaken } from '../base/files.ts';
import { formatGame, notCanonical } from '../project/write/fmt.ts';
import type { GameJson } from '../project/format/game-json.ts';
import type { GameDocument } from '../project/format/normalize.ts';
import type { OpenProject } from '../project/read/find-game.ts';
import { GAME_JSON } from '../base/file-names.ts';
import type { Project } from '../project/read/project.ts';
import { isStoryError } from '../rea/package/records.ts';
import { quote, remedy } from '../base/suggest.ts';
import { type Findings, MAX_FINDINGS, type Sound } from './findings.ts';

const OLD_FILE = /\.(scene|pgproj)\.json$/i;
/** The commands that only play a game go on without a sound's file, and warn in these words. */
const MISSING_SOUND = /^there is no .* silent/s;
const MAX_FILES_NAMED = 4;

/** Adds what reading the art, the sounds and the story found, less what is already reported at the same place. */
export function addFileProblems(project: Project, faults: Problem[], findings: Findings): void {
  const reported = findings.errors.flatMap(({ path }) => path ?? []);
  const isInside = (inner: string, outer: string) =>
    inner.startsWith(outer) && !/^\w/.test(inner.slice(outer.length));
  const isNew = ({ path }: Problem) => !path || !reported.some((other) => isInside(other, path));
  findings.errors.push(...faults.slice(0, MAX_FINDINGS + 1).filter(isNew));
  for (const warning of project.warnings) {
    const isError = isStoryError(warning) || MISSING_SOUND.test(warning.message);
    (isError ? findings.errors : findings.warnings).push(warning);
  }
}

/** Checks the files that lie beside the game: old copies of it, its icon, and its converted art. */
export function checkNeighbours(
  { folder, jsonName }: OpenProject,
  project: Project,
  game: Sound<GameJson>,
  findings: Findings,
): void {
  for (const name of jsonName === GAME_JSON ? folder.names.filter((listed) => OLD_FILE.test(listed)) : []) {
    const message = `this old copy lies beside ${GAME_JSON}, and changes to it do nothing; move it into legacy/`;
    findings.errors.push({ file: folder.show(name), message });
  }
  const { icon } = game;
  if (icon && !folder.find(icon)) {
    const pictures = folder.names.filter((name) => /\.(bmp|png)$/i.test(name));
    findings.warn(
      ['icon'],
      `there is no ${quote(icon)} beside this file; ${remedy(icon, pictures, 'add it')}`,
    );
  }
  const stale = project.sidecars.filter((sidecar) => sidecar.stale);
  for (const state of ['missing', 'out of date']) {
    const names = stale.filter(({ path }) => isTaken(path) === (state !== 'missing')).map(({ name }) => name);
    if (names.length === 0) continue;
    const listed =
      names.slice(0, MAX_FILES_NAMED).join(', ') + (names.length > MAX_FILES_NAMED ? ', ...' : '');
    findings.warn(['assets'], `${listed} ${names.length > 1 ? 'are' : 'is'} ${state}; run \`picogame art\``);
  }
}

/** Warns of an old form, or of text that `fmt` would change. It normalises `game`, so it must come last. */
export function checkForm(game: GameDocument, findings: Findings): void {
  for (const { index, from, to } of game.form === 'current' ? game.renamings : []) {
    findings.warn(
      ['levels', index, 'name'],
      `${quote(from)} is not an identifier, so the game calls this level "${to}"; run \`picogame fmt\` to rename it`,
    );
  }
  if (game.root.scripts && Object.keys(game.root.scripts).length > 0) {
    findings.warn(['scripts'], 'Python is never run; move it to story.ts with `picogame migrate`');
  }
  const { file } = game.placeOf([]);
  if (game.form !== 'current') {
    const command = game.form === 'version 1 project' && file?.endsWith(GAME_JSON) ? 'fmt' : 'migrate';
    const article = game.form === 'editor save' ? 'an' : 'a';
    findings.warnings.push({
      file,
      message: `this is ${article} ${game.form}; upgrade it with \`picogame ${command}\``,
    });
  } else if (findings.errors.length === 0) {
    const { text } = formatGame(game);
    if (text !== game.source.text) findings.warnings.push(notCanonical(game, text));
  }
}
