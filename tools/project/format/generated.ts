import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { PACKAGE_ROOT } from '../../base/files.ts';
import { gameSchema } from './json-schema.ts';
import { gameTypes } from './type-declarations.ts';

/** What each file that is generated from `game-shape.ts` should hold, by its path. */
export async function generatedFiles(): Promise<Map<string, string>> {
  const drafts = {
    'schema/game.schema.json': JSON.stringify(gameSchema()),
    'tools/project/format/game-json.ts': gameTypes(),
  };
  const files = new Map<string, string>();
  for (const [name, draft] of Object.entries(drafts)) {
    const filepath = join(PACKAGE_ROOT, name);
    files.set(filepath, await format(draft, { ...(await resolveConfig(filepath)), filepath }));
  }
  return files;
}
