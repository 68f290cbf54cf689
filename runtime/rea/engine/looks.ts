// How a card looks now. Nothing here changes the story.
import type { Face, Layer, ResolvedCard, Value } from './api.ts';
import { type CardRecord, FaceField, type FaceRecord, Look } from './records.ts';
import { look } from './machine.ts';
import { type Line, plainText } from './prose.ts';
import { cardNumber, cardRecord, type Run } from './run.ts';
import { toText, truthy } from './values.ts';
import { reckon } from './variables.ts';

function recordOf(run: Run, id: string): CardRecord {
  const card = cardNumber(run, id);
  return card < 0 ? { id, set: 'item', looks: [] } : cardRecord(run, card);
}

function linesOf(run: Run, id: string, lines?: Line[] | number | null): Line[] {
  return (typeof lines === 'number' ? (look(run, lines, { card_id: id }) as Line[]) : lines) || [];
}

function captionOf(run: Run, id: string, caption?: string | number | null): string | null | undefined {
  return typeof caption === 'number' ? plainText(linesOf(run, id, caption)) : caption;
}

/** A face of one span. Making its lines takes as long as drawing it, so that waits until they are wanted. */
class SpanFace implements Face {
  constructor(
    readonly text: string,
    readonly style: number,
    readonly vertical?: number,
    readonly horizontal?: number,
  ) {}

  get lines(): Line[] {
    return [{ spans: [{ text: this.text, style: this.style }], opens: true }];
  }
}

function faceOf(run: Run, id: string, record: FaceRecord): Face {
  let text = '';
  for (let i: number = FaceField.Pieces; i < record.length; i++) {
    let piece = record[i] as string;
    if (typeof piece !== 'string') {
      const value = reckon(run, piece);
      if (typeof value !== 'number') {
        text = '';
        break;
      }
      piece = toText(value);
    }
    text += piece;
  }
  const vertical = record[FaceField.Vertical] ?? undefined;
  const horizontal = record[FaceField.Horizontal] ?? undefined;
  return text
    ? new SpanFace(text, record[FaceField.Style]!, vertical, horizontal)
    : { lines: linesOf(run, id, record[FaceField.Lines]), vertical, horizontal };
}

/** `Story.resolveCard`. */
export function resolveCard(run: Run, id: string): ResolvedCard {
  const record = recordOf(run, id);
  const { looks } = record;
  const name = captionOf(run, id, looks[Look.Name]) || id;
  const description = captionOf(run, id, looks[Look.Description]) || '';
  const layers: Layer[] = [];
  const faces: Face[] = [];
  for (let i = 0, given = looks[Look.Layers]; given && i < given.length; i++) {
    const layer = given[i];
    const when = layer[1];
    if (when && !truthy(reckon(run, when[1]) ?? (look(run, when[0], { card_id: id }) as Value))) continue;
    layers.push({
      image: layer[0],
      vertical: layer[2] ?? 50,
      horizontal: layer[3] ?? 50,
      width: layer[4],
    });
  }
  for (let i = 0, given = looks[Look.Faces]; given && i < given.length; i++)
    faces[i] = faceOf(run, id, given[i]);
  return {
    id,
    set: record.set || 'card',
    deck: record.deck,
    name,
    description,
    image: looks[Look.Image] ?? undefined,
    back: looks[Look.Back] ?? undefined,
    layers,
    faces,
    hasDetail: !!looks[Look.Detail],
    playable: !!record.use,
  };
}

/** `Story.detail`. */
export function detailOf(run: Run, id: string): Line[] {
  return linesOf(run, id, recordOf(run, id).looks[Look.Detail]);
}
