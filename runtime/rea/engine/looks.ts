// How a card looks now. Nothing here changes the story.
import type { Face, ResolvedCard, Value } from './api.ts';
import { look } from './machine.ts';
import { type Line, lineOf, plainText } from './prose.ts';
import type { CardRecord, FaceRecord } from './records.ts';
import { cardNumber, cardRecord, type Run } from './run.ts';
import { truthy } from './values.ts';

function recordOf(run: Run, id: string): CardRecord {
  const card = cardNumber(run, id);
  return card < 0 ? { id, set: 'item', looks: [] } : cardRecord(run, card);
}

function linesOf(run: Run, id: string, lines?: Line[] | number | null): Line[] {
  return typeof lines === 'number' ? ((look(run, lines, { card_id: id }) as Line[]) ?? []) : (lines ?? []);
}

function captionOf(run: Run, id: string, caption?: string | number | null): string | null | undefined {
  return typeof caption === 'number' ? plainText(linesOf(run, id, caption)) : caption;
}

function faceOf(run: Run, id: string, [vertical, horizontal, lines, style, text]: FaceRecord): Face {
  return {
    lines: lines === null ? [lineOf(text!, style)] : linesOf(run, id, lines),
    vertical: vertical ?? undefined,
    horizontal: horizontal ?? undefined,
  };
}

/** `Story.resolveCard`. */
export function resolveCard(run: Run, id: string): ResolvedCard {
  const record = recordOf(run, id);
  const [name, description, image, back, layers, faces, detail] = record.looks;
  return {
    id,
    set: record.set || 'card',
    deck: record.deck,
    name: captionOf(run, id, name) || id,
    description: captionOf(run, id, description) || '',
    image: image ?? undefined,
    back: back ?? undefined,
    layers: (layers ?? [])
      .filter(([, when]) => !when || truthy(look(run, when[0], { card_id: id }) as Value))
      .map(([image, , vertical, horizontal, width]) => ({
        image,
        vertical: vertical ?? 50,
        horizontal: horizontal ?? 50,
        width,
      })),
    faces: (faces ?? []).map((face) => faceOf(run, id, face)),
    hasDetail: !!detail,
    playable: !!record.use,
  };
}

/** `Story.detail`. */
export function detailOf(run: Run, id: string): Line[] {
  const [, , , , , , detail] = recordOf(run, id).looks;
  return linesOf(run, id, detail);
}
