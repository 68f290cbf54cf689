// Controls that each edit the value at one path. Ranges and explanations come from the format's own description.
import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { leftoversIn, withoutNewLeftovers } from '../../model/leftovers.ts';
import { describeAt } from '../../model/shapes.ts';
import { removeAt, setAt } from '../../model/tree.ts';
import {
  channelsOf,
  colorOf,
  listOf,
  numberOf,
  type Path,
  samePath,
  startsWith,
  textOf,
} from '../../model/values.ts';
import { doc, edit, root, setValue, valueAt } from '../state/game.ts';
import { complain, sentence } from '../state/notices.ts';
import { findingIn, findings } from '../state/report.ts';
import { Button } from './buttons.tsx';
import { Choice, ColorWell, cssColor, Entry } from './entry.tsx';

/** What every field takes. */
export interface FieldProps {
  label: string;
  path: Path;
}

/**
 * What `check` says of the value at `path` or, unless `isExact`, of one inside it. Entries for tiles that are gone have
 * no field, so it offers to remove them.
 */
export function FindingAt({ path, isExact }: { path: Path; isExact?: boolean }): JSX.Element | null {
  const finding = isExact
    ? findings.value.find(({ culprit }) => culprit && samePath(culprit, path))
    : findingIn(path);
  if (!finding) return null;
  const leftovers = isExact ? [] : leftoversIn(root.value).filter((leftover) => startsWith(leftover, path));
  const remove = () => edit('Remove unused entries', leftovers.reduce(removeAt, root.value));
  return (
    <>
      <p class={`finding ${finding.isError ? 'bad' : 'warning'}`}>{sentence(finding.message)}</p>
      {leftovers.length > 0 && <Button label="Remove the unused entries" onClick={remove} />}
    </>
  );
}

/** A label and its control, side by side or, if `wide`, one above the other. */
export function Field({
  label,
  path,
  wide,
  children,
}: {
  label: string;
  path?: Path;
  wide?: boolean;
  children(id: string): ComponentChildren;
}): JSX.Element {
  const id = useId();
  return (
    <div class={`field ${wide ? 'wide' : ''}`}>
      <label for={id} title={path && describeAt(root.value, path).doc}>
        {label}
      </label>
      <div class="control">{children(id)}</div>
      {path && <FindingAt path={path} />}
    </div>
  );
}

/** Text. With `onRename` it is a name, and is taken only when it is whole. */
export function TextField({
  label,
  path,
  onRename,
  ...rest
}: FieldProps & {
  placeholder?: string;
  suggestions?: string[];
  value?: string;
  onRename?(name: string): void;
}): JSX.Element {
  const onText = onRename ?? ((text: string) => setValue(label, path, text || undefined, true));
  return (
    <Field label={label} path={path}>
      {(id) => (
        <Entry id={id} value={textOf(valueAt(path))} {...rest} whole={Boolean(onRename)} onText={onText} />
      )}
    </Field>
  );
}

/** A box for the number at `path`, held to the format's range. It gives undefined when it is emptied. */
function NumberEntry({
  path,
  onNumber,
  ...rest
}: {
  path: Path;
  onNumber(value?: number): void;
  id?: string;
  'aria-label'?: string;
  placeholder?: string;
  step?: number;
}): JSX.Element {
  const { shape } = describeAt(root.value, path);
  const { min, max, whole } =
    shape?.is === 'number' ? shape : { min: -Infinity, max: Infinity, whole: false };
  const onText = (text: string): void => {
    if (text === '') return onNumber();
    const taken = Math.min(max, Math.max(min, whole ? Math.round(Number(text)) : Number(text)));
    onNumber(taken);
    if (taken !== Number(text))
      complain([{ message: `this cannot be ${text}, so it is ${taken}; write ${shape!.expected}` }]);
  };
  return (
    <Entry
      type="number"
      step={whole ? 1 : 'any'}
      {...rest}
      value={`${valueAt(path) ?? ''}`}
      onText={onText}
    />
  );
}

/** A number. An empty box means the default, which it shows. */
export function NumberField({ label, path, fallback }: FieldProps & { fallback?: number }): JSX.Element {
  const onNumber = (value?: number): void => {
    if (value === valueAt(path) || (value === undefined && describeAt(root.value, path).required)) return;
    // Each typed digit starts from before the first, so the 1 of a 16 does not cost a tileset its tiles' flags.
    const gesture = JSON.stringify(path);
    const before = doc().history.before(gesture).at(-1)!.root;
    edit(`Change ${label.toLowerCase()}`, withoutNewLeftovers(before, setAt(before, path, value)), gesture);
  };
  return (
    <Field label={label} path={path}>
      {(id) => <NumberEntry id={id} path={path} placeholder={`${fallback ?? ''}`} onNumber={onNumber} />}
    </Field>
  );
}

interface PairProps extends FieldProps {
  /** The two members of the list or object at `path`. */
  keys?: [string | number, string | number];
  names?: [string, string];
  /** The whole list, for when there is none yet. */
  fallback?: number[];
  /** Takes the new list, in place of its being set at `path`. */
  onPair?(list: number[]): void;
}

/** Two numbers on a line. */
export function PairField({
  label,
  path,
  keys = [0, 1],
  names = ['x', 'y'],
  fallback = [0, 0],
  onPair = (list) => setValue(label, path, list, true),
}: PairProps): JSX.Element {
  const set = (key: string | number, value?: number): void => {
    if (value === undefined) return;
    if (typeof key === 'string') return setValue(label, [...path, key], value, true);
    const old = listOf(valueAt(path));
    onPair(fallback.map((usual, index) => (index === key ? value : numberOf(old[index], usual))));
  };
  return (
    <Field label={label} path={typeof keys[0] === 'number' ? path : [...path, keys[0]]}>
      {(id) =>
        keys.map((key, index) => (
          <span class="unit" data-unit={names[index][0]}>
            <NumberEntry
              id={index ? undefined : id}
              aria-label={`${label} ${names[index]}`}
              path={[...path, key]}
              placeholder={`${fallback[key as number] ?? 0}`}
              onNumber={(value) => set(key, value)}
            />
          </span>
        ))
      }
    </Field>
  );
}

/** One of some names. */
export function ChoiceField({
  label,
  path,
  onChoose,
  fallback = '',
  ...rest
}: FieldProps & {
  options: (string | [string, string])[];
  none?: string;
  fallback?: string;
  onChoose?(value: string): void;
}): JSX.Element {
  const choose = onChoose ?? ((value: string) => setValue(label, path, value || undefined));
  return (
    <Field label={label} path={path}>
      {(id) => <Choice id={id} value={textOf(valueAt(path)) || fallback} {...rest} onChoose={choose} />}
    </Field>
  );
}

/** A tick box. */
export function Tick({
  label,
  checked,
  about,
  onTick,
}: {
  label: string;
  checked: boolean;
  about?: string;
  onTick(checked: boolean): void;
}): JSX.Element {
  return (
    <label class="tick" title={about}>
      <input
        type="checkbox"
        checked={checked}
        onChange={({ currentTarget }) => onTick(currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** True or false. The default is left out of the file. */
export function TickField({
  label,
  path,
  fallback = false,
}: FieldProps & { fallback?: boolean }): JSX.Element {
  const onTick = (checked: boolean) => setValue(label, path, checked === fallback ? undefined : checked);
  return (
    <Tick
      label={label}
      about={describeAt(root.value, path).doc}
      checked={Boolean(valueAt(path) ?? fallback)}
      onTick={onTick}
    />
  );
}

/** A colour. */
export function ColorField({ label, path, fallback = 0 }: FieldProps & { fallback?: number }): JSX.Element {
  const color = colorOf(valueAt(path), fallback);
  return (
    <Field label={label} path={path}>
      {(id) => (
        <>
          <ColorWell
            id={id}
            color={color}
            onColor={(chosen) => setValue(label, path, channelsOf(chosen), true)}
          />
          <code>{cssColor(color)}</code>
        </>
      )}
    </Field>
  );
}
