import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import test from 'ava';
import fc from 'fast-check';
import { Findings } from '../../../tools/check/findings.ts';
import { checkShape } from '../../../tools/base/shape/check-shape.ts';
import { PACKAGE_ROOT } from '../../../tools/base/files.ts';
import { gameShape } from '../../../tools/project/format/game-shape.ts';
import { generatedFiles } from '../../../tools/project/format/generated.ts';
import { mutantsOf } from '../check/mutants.ts';
import { sampleGame } from '../check/sample-game.ts';

const read = (path: string) => readFileSync(join(PACKAGE_ROOT, path), 'utf8');
const schemaText = read('schema/game.schema.json');
const matchesSchema = new Ajv({
  keywords: ['allowComments', 'allowTrailingCommas'],
  strictTypes: false,
}).compile(JSON.parse(schemaText));

test('the schema and the types are those that the format gives now', async (t) => {
  for (const [path, text] of await generatedFiles()) {
    t.true(readFileSync(path, 'utf8') === text, `${path} is stale; run \`npm run schema\``);
  }
});

test('the schema and check agree on the shape of any game', (t) => {
  t.true(matchesSchema(sampleGame()));
  const property = fc.property(mutantsOf(sampleGame()), (text) => {
    const findings = new Findings(() => ({}));
    checkShape(gameShape, JSON.parse(text), [], findings);
    return matchesSchema(JSON.parse(text)) === (findings.errors.length === 0);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('the reference names every member of the format', (t) => {
  const reference = read('docs/scene-format.md');
  const { properties, definitions } = JSON.parse(schemaText);
  const keys = [{ properties }, ...Object.values<{ properties?: object }>(definitions)].flatMap((one) =>
    Object.keys(one.properties ?? {}),
  );
  t.deepEqual(
    keys.filter((key) => !reference.includes(`\`${key}\``)),
    [],
  );
});
