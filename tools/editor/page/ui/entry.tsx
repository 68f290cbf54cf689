import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { afterPress } from './presses.ts';

interface EntryProps {
  value: string;
  onText(text: string): void;
  /** Waits for Enter, or for the focus to leave: for a name that others follow. */
  whole?: boolean;
  suggestions?: string[];
  multiline?: boolean;
  id?: string;
  'aria-label'?: string;
  placeholder?: string;
  type?: 'text' | 'number';
  min?: number;
  max?: number;
  step?: number | 'any';
}

/** A text box that keeps what is being typed, even while that is not yet a value. */
export function Entry({ value, onText, whole, suggestions, multiline, ...rest }: EntryProps): JSX.Element {
  const typed = useSignal<string | undefined>(undefined);
  const listId = useId();
  const finish = (): void => {
    const text = typed.value;
    typed.value = undefined;
    if (whole && text !== undefined && text !== value) onText(text);
  };
  const shared = {
    ...rest,
    value: typed.value ?? value,
    'data-typed': typed.value === undefined ? undefined : '',
    onChange: () => afterPress(finish),
    onBlur: () => afterPress(finish),
    onInput({ currentTarget }: Event) {
      typed.value = (currentTarget as HTMLInputElement).value;
      if (!whole) onText(typed.value);
    },
  };
  if (multiline) return <textarea rows={2} {...shared} />;
  return (
    <>
      <input
        autocomplete="off"
        spellcheck={false}
        list={suggestions && listId}
        onKeyDown={({ key }) => key === 'Enter' && finish()}
        {...(shared as object)}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((suggestion) => (
            <option value={suggestion} />
          ))}
        </datalist>
      )}
    </>
  );
}

interface ChoiceProps {
  value: string;
  options: (string | [value: string, text: string])[];
  /** What the empty choice is called, if there is one. */
  none?: string;
  id?: string;
  'aria-label'?: string;
  onChoose(value: string): void;
}

/** A list to choose from. A value that is not in it is shown too, and so is never lost. */
export function Choice({ value, options, none, onChoose, ...rest }: ChoiceProps): JSX.Element {
  const all = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  if (none !== undefined) all.unshift(['', none]);
  if (!all.some(([known]) => known === value)) all.unshift([value, value ? `${value} (missing)` : 'Choose…']);
  return (
    <select {...rest} value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
      {all.map(([key, text]) => (
        <option key={key} value={key}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** A colour as CSS has it. */
export const cssColor = (color: number): string => `#${color.toString(16).padStart(6, '0')}`;

/** A colour well. */
export function ColorWell({
  color,
  onColor,
  ...rest
}: {
  color: number;
  onColor(color: number): void;
  id?: string;
  'aria-label'?: string;
}): JSX.Element {
  return (
    <input
      type="color"
      {...rest}
      value={cssColor(color)}
      onInput={({ currentTarget }) => onColor(parseInt(currentTarget.value.slice(1), 16))}
    />
  );
}
