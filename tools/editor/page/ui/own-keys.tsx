import { Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { claimName } from '../../../project/format/level-names.ts';
import { removeTidily } from '../../model/assets.ts';
import { describeAt, ownKeysAt } from '../../model/shapes.ts';
import { renameAt } from '../../model/tree.ts';
import { objectOf, type Path } from '../../model/values.ts';
import { edit, root, setValue, valueAt } from '../state/game.ts';
import { complain } from '../state/notices.ts';
import { Button, Section } from './buttons.tsx';
import { Entry } from './entry.tsx';

/** What is typed is JSON if it can be, and otherwise text. */
function valueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const textFor = (value: unknown) =>
  typeof value === 'string' && valueOf(value) === value ? value : JSON.stringify(value);

/** The members of the object at `path` that are the game's own. Unless it is a `data`, it shows only if there are any. */
export function OwnKeys({ path }: { path: Path }): JSX.Element | null {
  const keys = ownKeysAt(root.value, path);
  const isData = path.at(-1) === 'data';
  if (!isData && keys.length === 0) return null;
  const { shape } = describeAt(root.value, path);
  const taken = new Set([
    ...Object.keys(objectOf(valueAt(path))),
    ...Object.keys(shape?.is === 'record' ? shape.fields : {}),
  ]);
  const rename = (key: string, to: string) =>
    taken.has(to)
      ? complain([{ message: `the name "${to}" is taken; choose another` }])
      : to && edit('Rename', renameAt(root.value, [...path, key], to));
  const add = () => setValue('data', [...path, claimName('key', taken)], 0);
  return (
    <Section
      title={isData ? 'Data for your code' : 'Other keys'}
      actions={<Button compact icon={Plus} label="Add a key" onClick={add} />}
    >
      {keys.map((key) => (
        <div class="line">
          <Entry whole aria-label="Key" value={key} onText={(to) => rename(key, to)} />
          <Entry
            whole
            aria-label={`Value of ${key}`}
            value={textFor(valueAt([...path, key]))}
            onText={(text) => setValue(key, [...path, key], valueOf(text))}
          />
          <Button
            compact
            icon={X}
            label={`Remove ${key}`}
            onClick={() => edit(`Remove ${key}`, removeTidily(root.value, [...path, key], isData ? 1 : 0))}
          />
        </div>
      ))}
    </Section>
  );
}
