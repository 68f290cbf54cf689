// The wording of a fault: how a value is shown, and what is suggested in place of a wrong name.

const MAX_CHOICES = 8;
const MAX_QUOTED_LENGTH = 48;

/** A value as a message shows it: as JSON, cut short if it is long. */
export function quote(value: unknown): string {
  const text = typeof value === 'number' ? `${value}` : JSON.stringify(value ?? null);
  const characters = [...text.slice(0, 2 * MAX_QUOTED_LENGTH + 2)];
  return characters.length > MAX_QUOTED_LENGTH
    ? `${characters.slice(0, MAX_QUOTED_LENGTH).join('')}...`
    : text;
}

/** A character in quotes, with its code if it is not plain ASCII and so may be invisible or a look-alike. */
export function showCharacter(character: string): string {
  const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  return /^[!-~]$/.test(character) ? quote(character) : `${quote(character)} (U+${code})`;
}

/** How many letters must be added, removed, changed or swapped with a neighbour to make `a` into `b`. */
function editDistance(a: string, b: string): number {
  let [older, last] = [[] as number[], Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    [older, last] = [last, row];
  }
  return last[b.length];
}

/** The one of `known` that `name` is most likely a slip for, within `maxEdits`. Case does not count. */
export function nearest(
  name: string,
  known: Iterable<string>,
  maxEdits = Math.ceil(name.length / 3),
): string | undefined {
  if (name.length > MAX_QUOTED_LENGTH) return undefined;
  let best: string | undefined;
  for (const other of known) {
    if (Math.abs(other.length - name.length) > maxEdits) continue;
    const edits = editDistance(name.toLowerCase(), other.toLowerCase());
    if (edits <= maxEdits) [best, maxEdits] = [other, edits - 1];
  }
  return best;
}

/** What to do about a name that is not one of `known`. `otherwise` is for when there is none at all. */
export function remedy(name: string, known: Iterable<string>, otherwise: string): string {
  const names = [...known];
  const guess = nearest(name, names);
  if (guess !== undefined) return `did you mean ${quote(guess)}?`;
  if (names.length === 0) return otherwise;
  const choices = names.slice(0, MAX_CHOICES).map(quote).join(', ');
  return `${otherwise}, or use one of ${choices}${names.length > MAX_CHOICES ? ', ...' : ''}`;
}
