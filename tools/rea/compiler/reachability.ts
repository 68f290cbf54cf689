// Finds cards and decks that no reading can come to.
import { remedy } from '../../base/suggest.ts';
import { INPUT_KINDS } from './commands.ts';
import { partsOf } from './emit-cards.ts';
import { tryExpression } from './expression.ts';
import type { Program } from './program.ts';
import type { Expression } from './syntax.ts';

type Path = Extract<Expression, { type: 'path' }>;

/** The variables without which a condition cannot hold. */
function needed(condition: Expression | undefined): Path[] {
  if (condition?.type === 'path') return [condition];
  if (condition?.type !== 'binary') return [];
  const { left, operator, right } = condition;
  if (operator === 'and') return [...needed(left), ...needed(right)];
  const isStrict =
    /^[<>]/.test(operator) || (operator === '=' && right.type === 'literal' && right.value !== undefined);
  return isStrict && left.type === 'path' ? [left] : [];
}

/** Call it once all the code is emitted. */
export function checkReach(program: Program): void {
  const { declared, reporter } = program;
  if (program.input.hosted) return;
  for (const { id, spot, cards } of declared.decks.values()) {
    if (program.dealsAny || program.dealt.has(id) || cards.some((card) => program.named.has(card.id)))
      continue;
    reporter.add(
      'link/undealt-deck',
      spot,
      `nothing deals from "${id}"; add {play deck="${id}"} or {draw deck="${id}"}`,
    );
  }
  for (const card of declared.cards.values()) {
    const { id, head, trigger, attributes } = card;
    if (trigger !== undefined && !INPUT_KINDS.includes(trigger)) {
      const message = `"${trigger}" is no usual kind of input, so only game code can send it; ${remedy(trigger, INPUT_KINDS, 'send it')}`;
      reporter.add('link/unknown-storylet-trigger', attributes.get('trigger')!.spot, message);
    }
    if (
      card.deck === undefined &&
      trigger === undefined &&
      !program.namesAny &&
      !program.named.has(id) &&
      partsOf(card).body.length
    ) {
      reporter.add(
        'link/unreachable-card',
        head.whole.spot,
        `nothing deals, wakes, gives or plays "${id}"; give it a deck or a trigger`,
      );
    }
    for (const { names, spot } of needed(head.when && tryExpression(head.when))) {
      const name = [program.domain(names[0]), ...names.slice(1)].join('.');
      if (!/^(story\.(?!(card|deck|meta|reader)\.)|part\.|shared\.)/.test(name) || program.written.has(name))
        continue;
      const advice = remedy(name, program.written, 'set it').replace(/, or use one of.*/, '');
      reporter.add(
        'link/storylet-requires-unset-variable',
        spot,
        `nothing sets ${name}, so "${id}" never comes up; ${advice}`,
      );
    }
  }
}
