// `npm run schema`: writes the JSON Schema and the TypeScript types of `game.json`.
import { displayPath, writeAtomically } from '../../base/files.ts';
import { generatedFiles } from './generated.ts';

for (const [path, text] of await generatedFiles()) {
  writeAtomically(path, text);
  console.log(`Wrote ${displayPath(path)}`);
}
