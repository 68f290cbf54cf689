import { formatProblem, type Problem } from '../../base/fault.ts';
import { quote } from '../../base/suggest.ts';
import { type Coverage, type DeadEnd, MAX_ANSWERS } from './cover.ts';

const CAUSES: Record<DeadEnd['kind'], string> = {
  'no-choice': 'no option is on offer',
  stuck: 'after this, no answer moves the story on',
  runaway: 'the story runs on without end',
};

/** Quoted for a POSIX shell, unless it needs no quotes. */
const shellWord = (text: string) => (/^[\w,:.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

function cardTable({ cards }: Coverage): string[] {
  if (cards.length === 0) return [];
  const rows = [
    ['card', 'deck', 'offered', 'taken', 'played'],
    ...cards.map(({ id, deck = '-', offered, taken, played }) =>
      [id, deck, offered, taken, played].map(String),
    ),
  ];
  const widths = rows[0].map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0),
  );
  const pad = (cell: string, column: number) =>
    column < 2 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return [...rows.map((row) => row.map(pad).join('  ')), ''];
}

/** What was never reached, and the dead ends. */
export function coverageFindings({
  cards,
  unreachedCards,
  unreachedBranches,
  deadEnds,
}: Coverage): Problem[] {
  const findings = [
    ...cards
      .filter(({ id }) => unreachedCards.includes(id))
      .map((card) => ({ ...card, message: `the card "${card.id}" was never reached` })),
    ...unreachedBranches.map((point) => ({
      ...point,
      message: `the ${point.kind} ${quote(point.name)} was never reached`,
    })),
    ...deadEnds.map((end) => ({
      ...end,
      message:
        `dead end in ${end.readings} of the readings: ${CAUSES[end.kind]}; ` +
        `see it with --seed ${end.seed} --choose ${shellWord(end.choose)}`,
    })),
  ];
  return findings.map(({ file, line, col, message }) => ({ file, line, col, message }));
}

/** The report of `story cover`. */
export function coverageText(coverage: Coverage): string {
  const { readings, finished, unfinished, cards, unreachedCards, branches, unreachedBranches } = coverage;
  const still =
    unfinished > 0 ? `, ${unfinished} waiting on a sensor or still going after ${MAX_ANSWERS} answers` : '';
  return [
    ...cardTable(coverage),
    ...coverageFindings(coverage).map(formatProblem),
    `${readings} readings: ${finished} finished, ${readings - finished - unfinished} at a dead end${still}`,
    `Reached ${cards.length - unreachedCards.length} of ${cards.length} cards ` +
      `and ${branches - unreachedBranches.length} of ${branches} branches`,
  ].join('\n');
}
