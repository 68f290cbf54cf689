import { GLYPHS } from '../../../firmware/font/glyphs.ts';
import { positionsIn } from '../../base/json-places.ts';
import { showCharacter } from '../../base/suggest.ts';
import { tidySpaces } from '../compiler/source.ts';
import type { LoadedStory } from './load-story.ts';
import { record } from './records.ts';

const MAX_SHOWN = 12;
/** A comment that has no brace in it, or one character that is not printable ASCII. */
const COMMENT_OR_LETTER = /\{(?:comment|todo)\s[^{}]*\}|[^\t\n -~]/gu;

/** Adds a record for each of a story's texts that has characters which the built-in font draws as boxes. */
export function checkGlyphs({ files, texts, records }: LoadedStory): void {
  for (const [name, source] of Object.entries(texts)) {
    const text = tidySpaces(source).normalize();
    const missing = new Set<string>();
    let first: number | undefined;
    for (const { 0: found, index } of text.matchAll(COMMENT_OR_LETTER)) {
      if (found[0] === '{' || (found !== '\0' && GLYPHS[found.codePointAt(0)!])) continue;
      first ??= index;
      if (missing.add(found).size === MAX_SHOWN) break;
    }
    if (first === undefined) continue;
    const message = `the font has no glyph for ${[...missing].map(showCharacter).join(', ')}; write it another way`;
    records.push(
      record('degraded', 'env/missing-glyph', message, {
        file: files.show(name),
        ...positionsIn(text)(first),
      }),
    );
  }
}
