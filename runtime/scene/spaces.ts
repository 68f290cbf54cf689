// The characters that are no glyph in any font, but only say where a line may break.

/** Whether a text is printable ASCII and line feeds, as most is. Seeing that takes far less time than replacing nothing. */
function isPlain(text: string): boolean {
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 32 ? code !== 10 : code > 126) return false;
  }
  return true;
}

/** Finds any of them. */
const UNUSUAL = /[\t\r\x85\xa0\xad\u1680\u2000-\u200f\u2028\u2029\u202f\u205f\u2060\u3000\ufeff]/;

/**
 * Text with each kind of line break as `\n`, of space as ` `, of no-break space as U+00A0, and with no invisible
 * characters but the two at which a line may break: U+200B and the soft hyphen.
 */
export function evenSpaces(text: string): string {
  if (isPlain(text) || !UNUSUAL.test(text)) return text;
  return text.replace(
    /(\r\n?|[\x85\u2028\u2029])|([\u2007\u202f])|([\t\u1680\u2000-\u200a\u205f\u3000])|[\u200c-\u200f\u2060\ufeff]/g,
    (_, line, unbroken, space) => (line ? '\n' : unbroken ? '\xa0' : space ? ' ' : ''),
  );
}

/** Text as it is drawn, with each character but `\n` taking a cell. */
export function drawnText(text: string): string {
  if (isPlain(text) || !UNUSUAL.test(text)) return text;
  return evenSpaces(text).replace(/[\xa0\xad\u200b]/g, (found) => (found === '\xa0' ? ' ' : ''));
}
