import { ArrowDown, ArrowUp, FileCode, Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { levelNames } from '../../model/levels.ts';
import {
  type Action,
  actionOf,
  FIRST_WORDS,
  isPlainSay,
  isWalledIn,
  setAction,
  variantsOf,
} from '../../model/story.ts';
import { moveAt, removeAt, setAt } from '../../model/tree.ts';
import { isObject, listOf, objectsOf, oneOrMany, type Path, stringsOf, textOf } from '../../model/values.ts';
import { createCode } from '../state/importing.ts';
import { edit, hasFile, root, setValue, valueAt } from '../state/game.ts';
import { report } from '../state/report.ts';
import { levelIndex } from '../state/selection.ts';
import { Button, Section, Segments } from '../ui/buttons.tsx';
import { Choice, Entry } from '../ui/entry.tsx';
import { Field, FindingAt, PairField, TextField } from '../ui/fields.tsx';
import { OwnKeys } from '../ui/own-keys.tsx';
import { FlagsField, LinesField } from './story-fields.tsx';
import type { FormProps } from './thing-forms.tsx';

function SayForm({ path: data }: FormProps): JSX.Element {
  const path = [...data, 'say'];
  const say = valueAt(path);
  const variants = variantsOf(say);
  const addVariant = (
    <Button
      label="Add another speech"
      icon={Plus}
      onClick={() => setValue('speech', path, [...variants, { lines: ['Hello again.'] }])}
    />
  );
  if (isPlainSay(say)) {
    return (
      <>
        <LinesField required label="Words" path={path} />
        <Button
          label="Depend on a flag, or set one"
          icon={Plus}
          onClick={() => setValue('speech', path, variants)}
        />
      </>
    );
  }
  const remove = (place: Path) => edit('Remove a speech', removeAt(root.value, place));
  const mover = (index: number, to: number) => (
    <Button
      compact
      icon={to < index ? ArrowUp : ArrowDown}
      label={`Move speech ${index + 1} ${to < index ? 'up' : 'down'}`}
      disabled={!variants[to]}
      onClick={() => edit('Reorder', moveAt(root.value, [...path, index], to))}
    />
  );
  return (
    <>
      <p class="hint">The first speech whose flags hold is the one shown.</p>
      {variants.map((_, index) => {
        const place = Array.isArray(say) ? [...path, index] : path;
        return (
          <div class="card" role="group" aria-label={`Speech ${index + 1}`}>
            <header>
              <h3>Speech {index + 1}</h3>
              {variants.length > 1 && (
                <>
                  {mover(index, index - 1)}
                  {mover(index, index + 1)}
                  <Button
                    compact
                    icon={X}
                    label={`Remove speech ${index + 1}`}
                    onClick={() => remove(place)}
                  />
                </>
              )}
            </header>
            {isObject(valueAt(place)) ? (
              <>
                <FlagsField condition label="Only if" path={[...place, 'if']} />
                <LinesField required label="Words" path={[...place, 'lines']} />
                <FlagsField label="Then set" path={[...place, 'set']} />
              </>
            ) : (
              <LinesField required label="Words" path={place} />
            )}
          </div>
        );
      })}
      {addVariant}
    </>
  );
}

function AskForm({ path: data }: FormProps): JSX.Element {
  const path = [...data, 'ask'];
  const buttons = stringsOf(valueAt([...path, 'buttons']));
  const usual = ['Yes', 'No'];
  const setButton = (index: number, text: string): void => {
    const next = usual.map((word, at) => (at === index ? text : buttons[at]) || word);
    setValue('buttons', [...path, 'buttons'], `${next}` === `${usual}` ? undefined : next, true);
  };
  return (
    <>
      <LinesField required label="Question" path={[...path, 'lines']} choices={buttons} />
      <FlagsField label="A yes sets" path={[...path, 'set']} />
      <LinesField label="After a yes" path={[...path, 'yes']} placeholder="Nothing more is said" />
      <LinesField label="After a no" path={[...path, 'no']} placeholder="Nothing more is said" />
      <LinesField label="Once the flag is set" path={[...path, 'done']} placeholder="It asks again" />
      <Field label="Buttons" path={[...path, 'buttons']}>
        {(id) =>
          usual.map((word, index) => (
            <span class="unit" data-unit={'AB'[index]}>
              <Entry
                id={index ? undefined : id}
                aria-label={`Button ${'AB'[index]}`}
                placeholder={word}
                value={buttons[index] ?? ''}
                onText={(text) => setButton(index, text)}
              />
            </span>
          ))
        }
      </Field>
    </>
  );
}

/** The names of a level's points. */
export function pointsOf(level: string): string[] {
  const points = valueAt(['levels', levelNames(root.value).indexOf(level), 'points']);
  return [...new Set(objectsOf(points).map(({ name }) => textOf(name)))].filter(Boolean);
}

function GotoForm({ path: data }: FormProps): JSX.Element {
  const path = [...data, 'goto'];
  const [level = '', point = ''] = oneOrMany(valueAt(path)).map(textOf);
  const go = (to: string, at: string) => setValue('destination', path, at ? [to, at] : to);
  return (
    <>
      <Field label="Level">
        {(id) => (
          <Choice id={id} value={level} options={levelNames(root.value)} onChoose={(to) => go(to, '')} />
        )}
      </Field>
      <Field label="Arrive at">
        {(id) => (
          <Choice
            id={id}
            value={point}
            none="The level's start"
            options={pointsOf(level)}
            onChoose={(at) => go(level, at)}
          />
        )}
      </Field>
      <FindingAt path={path} />
      <FlagsField condition label="Locked unless" path={[...data, 'if']} />
      {(valueAt([...data, 'if']) ?? valueAt([...data, 'denied'])) != null && (
        <LinesField label="While it is locked" path={[...data, 'denied']} placeholder="The way is barred." />
      )}
    </>
  );
}

function ScriptForm({ path: data }: FormProps): JSX.Element {
  const path = [...data, 'script'];
  return (
    <>
      <TextField
        label="Script"
        path={path}
        suggestions={report.value?.scripts ?? []}
        onRename={(name) => setValue('script', path, name.trim())}
      />
      <p class="hint">
        A function in story.ts, for a scene that needs code. In a game with a Rea story it can be a card or a
        deck.
      </p>
      {!hasFile('story.ts') && (
        <Button label="Create story.ts" icon={FileCode} onClick={() => createCode('story.ts')} />
      )}
    </>
  );
}

const FORMS = { say: SayForm, ask: AskForm, goto: GotoForm, script: ScriptForm };

const ACTION_NAMES: [Action | undefined, string][] = [
  [undefined, 'Nothing'],
  ['say', 'Say'],
  ['ask', 'Ask'],
  ['goto', 'Go to'],
  ['script', 'Script'],
];

/** A zone, and what happens on entering it. */
export function ZoneForm({ path }: FormProps): JSX.Element {
  const data = [...path, 'data'];
  const action = actionOf(valueAt(data));
  const Form = action && FORMS[action];
  const choose = (chosen?: Action): void => {
    const next = levelNames(root.value)[(levelIndex.value + 1) % listOf(root.value.levels).length];
    const firsts = {
      say: FIRST_WORDS.say,
      ask: { lines: FIRST_WORDS.ask },
      goto: next,
      script: report.value?.scripts[0] ?? 'greet',
    };
    const sound = isObject(valueAt(data)) ? root.value : setAt(root.value, data, undefined);
    edit('Change what the zone does', setAction(sound, path, chosen, chosen && firsts[chosen]));
  };
  return (
    <>
      <Section title="When the player walks in">
        <Segments label="What happens" value={action} options={ACTION_NAMES} onChange={choose} />
        {isWalledIn(root.value, path) && (
          <p class="finding warning">
            The player cannot get here, since it is all solid tiles. Drag a corner out over the ground.
          </p>
        )}
        {Form && <Form path={data} />}
      </Section>
      <Section title="Area">
        <TextField label="Name" path={[...path, 'tag']} placeholder="None" />
        <PairField label="Position" path={path} keys={['x', 'y']} />
        <PairField label="Size" path={path} keys={['w', 'h']} names={['width', 'height']} />
      </Section>
      <OwnKeys path={data} />
    </>
  );
}
