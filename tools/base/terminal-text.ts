/** Text from a file or a board, with nothing that could steer the terminal. */
export const harmless = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

/** The same for what must stay on one line, such as a name. */
export const harmlessLine = (text: string): string => harmless(text).replaceAll('\n', '\ufffd');

/** As in "1 level" and "2 levels". */
export const counted = (number: number, what: string): string =>
  `${number} ${what}${number === 1 ? '' : 's'}`;
