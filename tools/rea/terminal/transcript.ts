import type { Pause, Story } from '../../../runtime/rea/engine/api.ts';
import { type Line, plainText } from '../../../runtime/rea/engine/prose.ts';

const RULE = '-'.repeat(20);

function textOf(line: Line): string {
  if (line.rule) return RULE;
  const text = plainText([line]);
  const notes = line.spans.flatMap(({ footnote }) => (footnote ? ` [${footnote}]` : []));
  const prefix = '| '.repeat(line.quote ?? 0) + (line.heading ? `${'#'.repeat(line.heading)} ` : '');
  if (line.image) return `${prefix}[picture: ${text || line.image}]`;
  return prefix + (line.speaker ? `${line.speaker}: ` : '') + text + notes.join('');
}

/** Prose as plain text, with an empty line before each paragraph. */
export function proseText(lines: Line[]): string[] {
  return lines.flatMap((line) => (line.opens ? ['', textOf(line)] : textOf(line)));
}

/** A card on one line: its name, and its description or else its faces. */
export function cardText(story: Story, id: string): string {
  const { name, description, faces } = story.resolveCard(id);
  const printed = faces.map(({ lines }) => plainText(lines)).filter((text) => text !== name);
  const about = description || printed.join(' / ');
  return about ? `${name}: ${about}` : name;
}

const ENDINGS = { idle: 'The end', finished: 'The end', 'dead-end': 'Dead end', runaway: 'Cut off' };

/** What a pause asks of the reader. Options count from 1. */
export function questionText(story: Story, pause: Pause): string[] {
  const numbered = (texts: string[]) => texts.map((text, index) => `  ${index + 1}. ${text}`);
  switch (pause.kind) {
    case 'choice': {
      const listens = pause.listens.map((kind) => `  ${kind}:... is heard here`);
      return ['', ...numbered(pause.choices.map((choice) => plainText([choice]))), ...listens];
    }
    case 'hand': {
      const { name, remaining, size } = story.deck(pause.deck)!;
      return [
        '',
        `[${name}, ${remaining} of ${size}: ${pause.verb} ${pause.picks}]`,
        ...numbered(pause.cards.map((id) => cardText(story, id))),
        ...(pause.optional ? ['  0. Take no more'] : []),
      ];
    }
    case 'input':
      return [
        '',
        `[Enter ${pause.type === 'number' ? 'a number' : 'text'}${pause.placeholder && `: ${pause.placeholder}`}]`,
      ];
    case 'wait':
      return proseText(pause.note);
    case 'end':
      return ['', `[${ENDINGS[pause.reason]}]`];
    default:
      return [];
  }
}
