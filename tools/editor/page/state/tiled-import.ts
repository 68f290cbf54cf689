// A browser does not say which folder a map is from, so where its name alone fits a level, the maker is asked.
import { signal } from '@preact/signals';
import { Fault } from '../../../base/fault.ts';
import { freeName, levelNames } from '../../model/levels.ts';
import type { ImportedMap, Upload } from '../../model/protocol.ts';
import { objectsOf } from '../../model/values.ts';
import { doc, root } from './game.ts';
import { call } from './server.ts';

/** The question of which level a map belongs to, while it is open. With no level, the import is called off. */
export const mapQuestion = signal<
  { map: string; levels: string[]; newLevel: string; answer(level?: string): void } | undefined
>();

/** The game with the map among `uploads` in it, unless the maker calls that off. */
export async function importedMap(uploads: Upload[]): Promise<ImportedMap | undefined> {
  const [before, draft] = [root.value, doc().draft()];
  let imported: ImportedMap | undefined = await call('tiled', { draft, uploads });
  const { map, level, namesakes } = imported;
  const isGuess = objectsOf(before.levels).some(({ name, tiled }) => name === level && !tiled);
  if (isGuess || namesakes.length > 0) {
    const [levels, newLevel] = isGuess ? [[level], freeName(level, levelNames(before))] : [namesakes, level];
    const chosen = await new Promise<string | undefined>((answer) => {
      mapQuestion.value = { map, levels, newLevel, answer };
    });
    mapQuestion.value = undefined;
    imported = chosen === undefined ? undefined : await call('tiled', { draft, uploads, level: chosen });
  }
  if (imported && root.value !== before)
    throw new Fault('the game was edited during the import; import the map again');
  return imported;
}
