import { Fault, type Problem } from '../../base/fault.ts';
import { rewriteTarget, writeAtomically } from '../../base/files.ts';
import { openProject } from '../read/find-game.ts';
import { GAME_JSON } from '../../base/file-names.ts';
import { parseJsonFile } from '../../base/json-file.ts';
import { positionsIn } from '../../base/json-places.ts';
import { type GameDocument, normalizedText, repeatedKeyProblems, upgrade } from '../format/normalize.ts';

/** What `fmt` did. A project that is only code has no `path`. */
export interface FormatResult {
  path?: string;
  changed: boolean;
  warnings: Problem[];
}

/** The canonical text of a game, with a warning for each thing that changes beyond layout. */
export function formatGame(game: GameDocument): { text: string; warnings: Problem[] } {
  const repeated = repeatedKeyProblems(game.source);
  if (repeated.length > 0) throw new Fault(repeated);
  const renamed = game.renamings.map(({ index, from, to }) => ({
    ...game.placeOf(['levels', index, 'name']),
    message: `the level ${JSON.stringify(from)} is now called "${to}"; use that name in your code`,
  }));
  const { text, warnings } = normalizedText(game);
  return { text, warnings: [...renamed, ...warnings] };
}

/**
 * The canonical text of a game's JSON, upgraded if it is in an old form, which takes its name from `fileName`.
 * Text that is not JSON is a Fault.
 */
export function formatGameJson(text: string, fileName = GAME_JSON): string {
  return formatGame(upgrade(parseJsonFile(Buffer.from(text), fileName), fileName)).text;
}

/** The problem of a game whose text is not `canonical`, at the first place where they differ. */
export function notCanonical({ source }: GameDocument, canonical: string): Problem {
  let offset = 0;
  while (offset < canonical.length && source.text[offset] === canonical[offset]) offset++;
  return {
    file: source.placeOf([]).file,
    ...positionsIn(source.text)(offset),
    message: 'the text is not in canonical form; run `picogame fmt`',
  };
}

/** Rewrites a project's JSON as canonical text. With `check` it writes nothing, and other text is a Fault. */
export function formatProject(path: string, { check = false } = {}): FormatResult {
  const { folder, jsonName, game } = openProject(path);
  if (!game || !jsonName) return { changed: false, warnings: [] };
  const file = folder.show(jsonName);
  if (game.form === 'editor save') {
    throw new Fault(
      `an editor save has no canonical form; make it a ${GAME_JSON} with \`picogame migrate\``,
      { file },
    );
  }
  const { text, warnings } = formatGame(game);
  const changed = text !== game.source.text;
  if (changed && check) throw new Fault([notCanonical(game, text)]);
  if (changed) writeAtomically(rewriteTarget(folder.path, folder.pathOf(jsonName)), text);
  return { path: folder.pathOf(jsonName), changed, warnings };
}
