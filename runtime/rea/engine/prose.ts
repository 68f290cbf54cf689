// What a story prints. All of it is plain data, which a save can hold.

/** The bits of `Span.style`. */
export const enum Style {
  Bold = 1,
  Italic = 2,
  Underline = 4,
  Strike = 8,
  Mono = 16,
}

/** What makes a span more than text. A span has one of these at most. */
export interface Note {
  /** For `Story.follow`. */
  link?: string;
  /** The id of a card that it opens for viewing. */
  card?: string;
  footnote?: string;
  /** By level, from level 1 at index 0. A skipped level is `''`. */
  hints?: string[];
}

/** A run of text in one style. */
export interface Span extends Note {
  text: string;
  /** `Style` bits. */
  style: number;
}

/** How a line is set. Each is absent unless the story asks for it. */
export interface Layout {
  /** 1 is the largest. */
  heading?: number;
  align?: 'left' | 'center' | 'right';
  /** Steps in from the aligned side. */
  indent?: number;
  /** How deeply it is quoted. */
  quote?: number;
  /** The speaker's name: that of the card with this id, or else the id. */
  speaker?: string;
  /** A rule, with no spans, from 1 (heaviest) to 5. */
  rule?: number;
  /** A picture's path in the package. The spans are then its alt text, for when it cannot be shown. */
  image?: string;
  /** The picture's size in pixels, where the author gave one. */
  width?: number;
  height?: number;
}

/** Text up to a hard break. The screen wraps it. */
export interface Line extends Layout {
  spans: Span[];
  /** It starts a paragraph. */
  opens: boolean;
}

/** A paragraph of plain text, or in one style. */
export function lineOf(text: string, style = 0): Line {
  return { spans: [{ text, style }], opens: true };
}

/** The text of some lines with no styles, a space between each two. */
export function plainText(lines: Line[]): string {
  return lines.map((line) => line.spans.map((span) => span.text).join('')).join(' ');
}
