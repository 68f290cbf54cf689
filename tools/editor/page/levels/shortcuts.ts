import { flipAcross, flipDown, turn } from '../../model/stamp.ts';
import { copy, cut, duplicate, keepClipboardCurrent, paste, remove } from './clipboard.ts';
import { thingsIn } from './select-tool.ts';
import { fitLevel, showsGrid, zoomBy } from './viewport.ts';
import { isTyping } from '../ui/keys.ts';
import { listenForPresses } from '../ui/presses.ts';
import { doc } from '../state/game.ts';
import {
  levelPath,
  modal,
  select,
  selectAll,
  stamp,
  tab,
  takeTool,
  type Tool,
  travel,
} from '../state/selection.ts';
import { save } from '../state/sync.ts';

/** The key that takes up each tool. */
export const TOOL_KEYS = {
  select: 'v',
  brush: 'b',
  rectangle: 'r',
  fill: 'f',
  eraser: 'e',
  picker: 'i',
  stamp: 's',
  sprite: 'a',
  zone: 'n',
  point: 'p',
} satisfies Partial<Record<Tool, string>>;

type Keys = Record<string, (() => unknown) | undefined>;

/** These work in a text field too. `^` is Ctrl or Command. */
const ANYWHERE: Keys = { '^s': save, '^enter': () => (modal.value = 'play') };

/** These work in a field too, unless its text is being typed: that has the browser's own undo. */
const HISTORY: Keys = { '^z': () => travel(-1), '^shift z': () => travel(1), '^y': () => travel(1) };

const OUTSIDE_TEXT: Keys = { '?': () => (modal.value = 'help') };

/** Held down, these would go on to whatever is selected next. */
const ONCE = ['delete', 'backspace', '^x'];

const IN_LEVELS: Keys = {
  ...Object.fromEntries(Object.entries(TOOL_KEYS).map(([name, key]) => [key, () => takeTool(name as Tool)])),
  x: () => (stamp.value = flipAcross(stamp.value)),
  y: () => (stamp.value = flipDown(stamp.value)),
  z: () => (stamp.value = turn(stamp.value)),
  g: () => (showsGrid.value = !showsGrid.value),
  '+': () => zoomBy(1),
  '=': () => zoomBy(1),
  '-': () => zoomBy(-1),
  '0': fitLevel,
  escape: () => select(levelPath.value),
  delete: remove,
  backspace: remove,
  '^a': () => selectAll(thingsIn()),
  '^d': duplicate,
  '^c': copy,
  '^x': cut,
  '^v': paste,
};

/** Starts the page's shortcuts. */
export function listenForShortcuts(): void {
  listenForPresses();
  keepClipboardCurrent();
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.altKey || !event.key || document.querySelector('dialog[open]'))
      return;
    const prefix = event.ctrlKey || event.metaKey ? (event.shiftKey ? '^shift ' : '^') : '';
    const key = prefix + event.key.toLowerCase();
    if (key === '^c' && getSelection()?.toString()) return;
    const inLevels = tab.value === 'levels' && doc().hasGame && !doc().disk.fault;
    const action =
      ANYWHERE[key] ??
      ((event.target as Element).matches('[data-typed]') ? undefined : HISTORY[key]) ??
      (isTyping(event) ? undefined : (OUTSIDE_TEXT[key] ?? (inLevels ? IN_LEVELS[key] : undefined)));
    if (!action) return;
    event.preventDefault();
    // A name that is still being typed belongs to what is saved or played.
    if (ANYWHERE[key] && (event.target as Element).matches('[data-typed]'))
      event.target!.dispatchEvent(new Event('change'));
    if (!event.repeat || !ONCE.includes(key)) action();
  });
  // A press on a button or a canvas leaves marked text as it is, and Ctrl+C would go on copying that.
  addEventListener(
    'pointerdown',
    ({ target }) => (target as Element).closest('button, canvas') && getSelection()?.removeAllRanges(),
  );
  for (const type of ['pointerdown', 'focusout'])
    addEventListener(type, () => doc().history.endGesture(), true);
}
