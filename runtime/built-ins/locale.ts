// The engine knows no locales, and a computer has its own. These depend on their arguments alone.
import { install } from './install.ts';

/** What comes before the letters, in order. */
const SIGNS = '\t\n\v\f\r _-–—,;:!¡?¿.\'‘’"“”„«»()[]{}§@*/\\&#%`^°+<=>|~$£€0123456789';
/** Letters in the order of their accents; each without its accent; and that accent as a combining mark. */
const ACCENTED =
  'áćéíĺńóŕśúýźàèìòùăĕğĭŏŭâĉêĝĥîĵôŝûŵŷčďěľňřšťžåůäëïöüÿőűãĩñõũċėġżđħłøçģķļņŗşţąęįųāēīōūșțıæðœß';
const PLAIN = 'aceilnorsuyzaeiouaegiouaceghijosuwycdelnrstzauaeiouyouainoucegzdhlocgklnrstaeiuaeioustiados';
const MARKS =
  '\u0301\u0301\u0301\u0301\u0301\u0301\u0301\u0301\u0301\u0301\u0301\u0301\u0300\u0300\u0300\u0300\u0300\u0306\u0306\u0306\u0306\u0306\u0306\u0302\u0302\u0302\u0302\u0302\u0302\u0302\u0302\u0302\u0302\u0302\u0302\u030c\u030c\u030c\u030c\u030c\u030c\u030c\u030c\u030c\u030a\u030a\u0308\u0308\u0308\u0308\u0308\u0308\u030b\u030b\u0303\u0303\u0303\u0303\u0303\u0307\u0307\u0307\u0307    \u0327\u0327\u0327\u0327\u0327\u0327\u0327\u0327\u0328\u0328\u0328\u0328\u0304\u0304\u0304\u0304\u0304\u0326\u0326';

/** A letter's place is its code, moved past the signs. */
const enum Letter {
  AfterSigns = 100,
  H = 0x68,
}

/** A character's weight holds, from the lowest bits up: the code units that it takes, its case, its accent and its letter. */
const enum Weight {
  Length = 3,
  Upper = 4,
  AccentShift = 3,
  Accent = 0x7f << AccentShift,
  LetterShift = 10,
}

function weightAt(text: string, index: number, isCzech: boolean): number {
  const code = text.charCodeAt(index);
  const isMarked = text.charCodeAt(index + 1) >= 0x300;
  // Most characters are letters with no accent, and searching a text takes the chip far longer than this.
  if (!isMarked && !isCzech && (code | 32) >= 0x61 && (code | 32) <= 0x7a) {
    return (
      (((code | 32) + Letter.AfterSigns) << (Weight.LetterShift + 1)) | (code & 32 ? 1 : Weight.Upper | 1)
    );
  }
  const lower = text[index].toLowerCase()[0];
  const next = text.charAt(index + 1);
  let accent = lower > '~' ? ACCENTED.indexOf(lower) : -1;
  let length = 1;
  if (isMarked) {
    for (let at = PLAIN.indexOf(lower); at >= 0 && length === 1; at = PLAIN.indexOf(lower, at + 1)) {
      if (at >= MARKS.length || MARKS[at] !== next) continue;
      accent = at;
      length = 2;
    }
  }
  const plain = accent < 0 ? lower : PLAIN[accent];
  // Doubled, which leaves room for the letters that Czech adds to the alphabet.
  let letter =
    2 *
    ((plain < 'a' || plain > 'z' ? SIGNS.indexOf(plain) + 1 : 0) || plain.charCodeAt(0) + Letter.AfterSigns);
  if (isCzech && accent >= 0 && 'čřšž'.includes(ACCENTED[accent])) letter++;
  if (isCzech && lower === 'c' && (next === 'h' || next === 'H')) {
    letter = 2 * (Letter.H + Letter.AfterSigns) + 1;
    length = 2;
  }
  const upper = lower === text[index] ? 0 : Weight.Upper;
  return (letter << Weight.LetterShift) | ((accent + 1) << Weight.AccentShift) | upper | length;
}

/** Where the digits that start at `index` end. */
function digitsEnd(text: string, index: number): number {
  while (text[index] >= '0' && text[index] <= '9') index++;
  return index;
}

install(String.prototype, {
  /** Dictionary order: letters decide first, then accents, and then small letters come before capitals. */
  localeCompare(other: string, locale: unknown = '', options: Intl.CollatorOptions = {}): number {
    if (this === undefined || this === null) throw TypeError('localeCompare needs a string');
    const a = `${this}`;
    const b = `${other}`;
    const isCzech = locale !== '' && `${locale}-`.startsWith('cs-');
    const { numeric, sensitivity = 'variant' } = options;
    let byAccent = 0;
    let byCase = 0;
    let i = 0;
    let j = 0;
    while (i < a.length && j < b.length) {
      let order: number;
      if (numeric && digitsEnd(a, i) > i && digitsEnd(b, j) > j) {
        order = Number(a.slice(i, (i = digitsEnd(a, i)))) - Number(b.slice(j, (j = digitsEnd(b, j))));
      } else {
        const left = weightAt(a, i, isCzech);
        const right = weightAt(b, j, isCzech);
        order = (left >> Weight.LetterShift) - (right >> Weight.LetterShift);
        byAccent ||= (left & Weight.Accent) - (right & Weight.Accent);
        byCase ||= (left & Weight.Upper) - (right & Weight.Upper);
        i += left & Weight.Length;
        j += right & Weight.Length;
      }
      if (order) return order < 0 ? -1 : 1;
    }
    if (sensitivity === 'base' || sensitivity === 'case') byAccent = 0;
    if (sensitivity === 'base' || sensitivity === 'accent') byCase = 0;
    return Math.sign(a.length - i - (b.length - j) || byAccent || byCase);
  },
});

install(Number.prototype, {
  /** As in English: `1,234.568`. */
  toLocaleString(_locale: unknown = '', options: Intl.NumberFormatOptions = {}): string {
    const value = Number.prototype.valueOf.call(this);
    const size = Math.abs(value);
    const sign = value < 0 || 1 / value < 0 ? '-' : '';
    if (!(size < 1e21)) return sign + size;
    const { minimumFractionDigits: least = 0, maximumFractionDigits: most = Math.max(least, 3) } = options;
    // The shortest digits that are this number, where they fit: 0.1 has no others, however many are asked for.
    const shortest = `${size}`.split('.');
    const fits = !`${size}`.includes('e') && (shortest[1] ?? '').length <= most;
    let [whole, fraction = ''] = fits ? shortest : size.toFixed(most).split('.');
    while (fraction.endsWith('0')) fraction = fraction.slice(0, -1);
    fraction = fraction.padEnd(least, '0');
    whole = whole.padStart(options.minimumIntegerDigits ?? 1, '0');
    for (let at = whole.length - 3; at > 0 && options.useGrouping !== false; at -= 3) {
      whole = `${whole.slice(0, at)},${whole.slice(at)}`;
    }
    return sign + whole + (fraction && `.${fraction}`);
  },
});
