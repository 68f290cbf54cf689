// Code for the commands that move cards and coins.
import { PlayFault } from '../../../runtime/rea/engine/api.ts';
import { Fn, Move, Op } from '../../../runtime/rea/engine/format.ts';
import { Label } from './assembler.ts';
import { attributeValue, emitExpression, emitUnless } from './emit-expression.ts';
import { emitNodes } from './emit-flow.ts';
import { emitPausable } from './emit-prose.ts';
import { Attributes } from './head.ts';
import { reach, type Scope } from './program.ts';
import type { Slice } from './source.ts';
import { binary, builtin, type Command, type Expression, literal, type Node } from './syntax.ts';

const METALS = ['gold', 'silver', 'bronze'];
const RATIOS = ['silver_per_gold', 'bronze_per_silver'];

/** Moves `count` of the card `id`, then runs what the move set off. */
export function emitMove(scope: Scope, move: Move, id: Expression, count = literal(1)): void {
  const { code, slot } = scope;
  emitExpression(scope, id);
  emitExpression(scope, count);
  code.op(Op.Keep, slot + 1);
  code.op(Op.Keep, slot);
  code.op(Op.Move, slot, move);
  code.op(Op.Jobs);
}

/** The id that a command gives, checked if it is written out. */
function cardNamed(scope: Scope, slice: Slice, isItem = false): Expression {
  const { program } = scope;
  const id = attributeValue(scope, slice);
  if (id.type !== 'literal') program.namesAny = true;
  else if (program.card(String(id.value), slice.spot, isItem ? 'link/undefined-item' : undefined))
    program.named.add(String(id.value));
  return id;
}

/** `{give}`, `{take}` and `{return card=}`. */
export function emitBagCommand(scope: Scope, { head }: Command): void {
  const move = head.name === 'give' ? Move.Give : head.name === 'take' ? Move.Take : Move.Return;
  const attributes = new Attributes(head.rest).allow(
    move === Move.Return ? ['card'] : ['card', 'item', 'count'],
    2,
  );
  const subject = attributes.get('card', 'item') ?? attributes.words[0];
  const count = attributes.get('count');
  if (!subject || attributes.words.length > 1) {
    return scope.program.reporter.add(
      'parse/invalid-command',
      head.whole.spot,
      `this does nothing; write {${head.name} ID} or {${head.name} ID count=4}`,
    );
  }
  emitMove(
    scope,
    move,
    cardNamed(scope, subject, move !== Move.Return),
    count && attributeValue(scope, count),
  );
}

/** Deals and takes. `given` is the deck, count, pick, deal, face and optional. */
export function emitDeal(
  outer: Scope,
  verb: string,
  given: Expression[],
  prompt: Node[] = [],
  empty?: Command,
): void {
  const { code, slot } = outer;
  const { spot } = code;
  const scope = { ...outer, slot: slot + 1 };
  const none = new Label();
  emitPausable(scope, spot, (end) => {
    for (let i = 0; i < 6; i++) emitExpression(scope, given[i] ?? literal(undefined));
    code.spot = spot;
    code.op(Op.Deal, slot, verb);
    code.op(Op.Unless, none);
    emitNodes(scope, prompt);
    code.op(Op.Break, 1);
    code.spot = spot;
    code.op(Op.Pick, slot);
    code.op(Op.Unless, none);
    code.op(Op.Jobs);
    code.op(Op.Jump, end);
    code.place(none);
    if (!empty) return;
    reach(scope, 'branch', '{empty}', empty.head.whole.spot);
    emitNodes(scope, empty.arms[0]?.nodes ?? []);
    code.op(Op.Break, 1);
  });
}

/** A `{draw}` or a `{play}`, of a deck or of one card. */
export function emitDrawOrPlay(scope: Scope, { head, arms }: Command): void {
  const { program } = scope;
  const { spot } = head.whole;
  const attributes = new Attributes(head.rest).allow(
    ['deck', 'card', 'count', 'pick', 'deal', 'face', 'optional'],
    1,
  );
  const nodes = arms[0]?.nodes ?? [];
  const isEmpty = (node: Node) => node.type === 'command' && node.head.name === 'empty';
  const prompt = nodes.filter((node) => !isEmpty(node));
  const deck = attributes.get('deck');
  const card = attributes.get('card') ?? (deck ? undefined : attributes.words[0]);
  if (card) {
    const id = cardNamed(scope, card);
    emitNodes(scope, prompt);
    return emitPausable(scope, spot, () => emitMove(scope, head.name === 'play' ? Move.Play : Move.Draw, id));
  }
  if (!deck)
    return program.reporter.add(
      'parse/missing-deck-subject',
      spot,
      `this names nothing to ${head.name}; add deck="…" or card="…"`,
    );
  const given = ['deck', 'count', 'pick', 'deal', 'face', 'optional'].map((key, index) => {
    const value = attributeValue(scope, attributes.get(key));
    if (key === 'optional' && attributes.hasFlag(key)) return literal(true);
    if (!index || value.type !== 'literal' || (key === 'deal' && value.value === 'all')) return value;
    return literal(
      key === 'face'
        ? attributes.oneOf(key, 'up', 'down')
        : key === 'optional'
          ? attributes.flag(key)
          : attributes.count(key, 1),
    );
  });
  const [id, , , deal] = given.map((value) => (value.type === 'literal' ? value.value : undefined));
  if (id === undefined) program.dealsAny = true;
  else if (program.hasDeck(String(id), deck.spot)) {
    program.dealt.add(String(id));
    checkSupply(scope, String(id), deal, attributes.get('deal'));
  }
  emitDeal(scope, head.name, given, prompt, nodes.find(isEmpty) as Command | undefined);
}

/** Warns if a deck has fewer cards than are to be laid out. */
export function checkSupply(
  { program }: Pick<Scope, 'program'>,
  id: string,
  deal: unknown,
  written?: Slice,
): void {
  const size = program.declared.decks.get(id)!.cards.length;
  if (typeof deal !== 'number' || deal <= size) return;
  program.reporter.add(
    'link/deck-short-of-deal',
    written!.spot,
    `"${id}" has only ${size} of these ${deal} cards; add cards, or deal fewer`,
  );
}

/** Coins are one total in bronze, in variables that no story can name. */
export function emitCoins(scope: Scope, { head }: Command): void {
  const { program, code, slot } = scope;
  const attributes = new Attributes(head.rest);
  const whole = (value: Expression) => builtin(Fn.Max, literal(0), builtin(Fn.Floor, value));
  program.usesCoins = true;
  if (head.name === 'coins') {
    for (const [key, slice] of attributes.allow([...METALS, ...RATIOS]).values) {
      if (!METALS.includes(key) && !RATIOS.includes(key)) continue;
      emitExpression(
        scope,
        RATIOS.includes(key) ? whole(attributeValue(scope, slice)) : attributeValue(scope, slice),
      );
      code.op(Op.Write, `$${key}`);
    }
    return;
  }
  const spaced = /^(gold|silver|bronze)\s+(?!=)/.exec(head.rest.text);
  const amounts = spaced
    ? [[spaced[1], head.rest.cut(spaced[0].length)] as const]
    : [...attributes.allow(METALS).values];
  const worths = amounts
    .filter(([metal]) => METALS.includes(metal))
    .map(([metal, slice]) =>
      binary(whole(attributeValue(scope, slice)), '*', builtin(Fn.Coins, literal(7 + METALS.indexOf(metal)))),
    );
  if (!worths.length)
    return program.reporter.add(
      'parse/invalid-command',
      head.whole.spot,
      `this names no coins; write {${head.name} silver 2}`,
    );
  const amount: Expression = { type: 'local', slot };
  const [short, end] = [new Label(), new Label()];
  emitExpression(
    scope,
    worths.reduce((sum, worth) => binary(sum, '+', worth)),
  );
  code.op(Op.Keep, slot);
  emitUnless(scope, amount, end);
  if (head.name === 'spend') emitUnless(scope, binary(amount, '<=', builtin(Fn.Coins, literal(3))), short);
  emitExpression(scope, amount);
  code.op(Op.Bump, '$total', head.name === 'spend' ? Op.Subtract : Op.Add);
  if (head.name === 'spend') {
    code.op(Op.Jump, end);
    code.place(short);
    code.spot = head.whole.spot;
    code.op(Op.PlayFault, PlayFault.NoFunds);
  }
  code.place(end);
}
