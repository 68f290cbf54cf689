import { isKeyName, type KeyName } from '../../runtime/core/input/key-names.ts';

/** The name of the key at a place on the keyboard, such as `KeyW` or `ShiftLeft`. */
function nameOf({ code }: KeyboardEvent): KeyName | undefined {
  const name = code.replace(/^(Key|Digit|Numpad(?=Enter))|(?<=^Shift)(Left|Right)$/, '').toLowerCase();
  return isKeyName(name) ? name : undefined;
}

/**
 * Reports the named keys. One that `isWanted` is kept from the browser, so that Space does not also scroll the
 * page or press the button that has the focus.
 */
export function followKeys(
  isWanted: (key: KeyName) => boolean,
  onChange: (key: KeyName, held: boolean) => void,
): void {
  /** By place, since two places can have one name. */
  const down = new Map<string, KeyName>();
  const release = (code: string, key: KeyName): void => {
    if (down.delete(code)) onChange(key, [...down.values()].includes(key));
  };

  addEventListener('keydown', (event) => {
    const key = nameOf(event);
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isWanted(key)) event.preventDefault();
    if (event.repeat) return;
    down.set(event.code, key);
    onChange(key, true);
  });
  addEventListener('keyup', (event) => {
    const key = nameOf(event);
    if (!key) return;
    if (isWanted(key)) event.preventDefault();
    release(event.code, key);
  });
  addEventListener('blur', () => down.forEach((key, code) => release(code, key)));
}
