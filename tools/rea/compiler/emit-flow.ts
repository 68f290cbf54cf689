// Code for a list of nodes, and for the commands that steer it.
import { Fn, Op } from '../../../runtime/rea/engine/format.ts';
import { Style } from '../../../runtime/rea/engine/prose.ts';
import { remedy } from '../../base/suggest.ts';
import { Label } from './assembler.ts';
import { READ_THROUGH, SKIPPED, SUPERSEDED, SUPPORTED } from './commands.ts';
import { isDefinition } from './declarations.ts';
import { emitGroup, emitInput, emitMenu, emitScan, emitWait } from './emit-choices.ts';
import {
  attributeValue,
  emitExpression,
  emitStore,
  emitUnless,
  OPERATORS,
  simplify,
} from './emit-expression.ts';
import { emitBagCommand, emitCoins, emitDrawOrPlay } from './emit-moves.ts';
import {
  anchorTarget,
  emitDivert,
  emitGate,
  emitImage,
  emitLayout,
  emitPrint,
  emitReference,
  emitValue,
  emitVarying,
} from './emit-prose.ts';
import { parseExpression, tryExpression } from './expression.ts';
import { Attributes } from './head.ts';
import { writeTarget } from './paths.ts';
import { reach, type Scope } from './program.ts';
import type { Slice } from './source.ts';
import {
  binary,
  builtin,
  type Command,
  type Expression,
  type Head,
  literal,
  type Node,
  not,
} from './syntax.ts';

const NEEDS_BODY = /^(if|switch|for|while|once|menu|function|on)$/;

/** The test of an `{if}`, `{else if}` or `{while}`. An `{else}` has none. */
export function conditionOf({ name, rest }: Head): Expression | undefined {
  if (name === 'else') return undefined;
  const [test, extra] = rest.split();
  if (extra && name !== 'while') new Attributes(rest.cut(extra.start - rest.start)).allow(['name']);
  return parseExpression(test);
}

/** Runs the first arm whose test holds. */
function emitArms(
  scope: Scope,
  block: Command,
  testOf: (head: Head, index: number) => Expression | undefined,
  first = 0,
): void {
  const { code, program } = scope;
  const end = new Label();
  if (block.arms.some(({ nodes }) => nodes.some(({ type }) => type === 'taken'))) {
    program.armNames.set(block, `$${program.assembler.key(`${code.name} arm`)}`);
    code.op(Op.Push, -1);
    code.op(Op.Write, program.armNames.get(block));
  }
  block.arms.forEach(({ head, nodes }, index) => {
    if (index < first) return;
    const next = new Label();
    emitUnless(scope, testOf(head, index), next);
    reach(scope, 'branch', `{${head.whole.text}}`, head.whole.spot);
    emitNodes(scope, nodes);
    if (index < block.arms.length - 1) code.op(Op.Jump, end);
    code.place(next);
  });
  code.place(end);
}

function emitSwitch(scope: Scope, block: Command): void {
  const { slot, code } = scope;
  emitExpression(scope, parseExpression(block.head.rest));
  code.op(Op.Keep, slot);
  const arms = block.arms.toSorted(
    (a, b) => Number(a.head.name === 'default') - Number(b.head.name === 'default'),
  );
  const testOf = ({ name, rest }: Head) =>
    name === 'case' ? binary({ type: 'local', slot }, '=', attributeValue(scope, rest)) : undefined;
  emitArms({ ...scope, slot: slot + 1 }, { ...block, arms }, testOf, 1);
}

function emitOnce(scope: Scope, block: Command): void {
  const key = scope.program.assembler.key(
    `${scope.code.name} once ${new Attributes(block.head.rest).allow(['name']).text('name')}`,
  );
  emitArms(scope, block, (_, index) => (index ? undefined : not({ type: 'counter', key, counts: true })));
}

function emitLoop(outer: Scope, { head, arms }: Command): void {
  const { code, slot, program } = outer;
  const [next, end] = [new Label(), new Label()];
  const scope = { ...outer, slot: slot + 2, loop: { next, end } };
  const [turn, list] = [slot, slot + 1].map((each): Expression => ({ type: 'local', slot: each }));
  const [main, counter] = head.rest.split();
  const keyword = main.outline.search(/\sin\s/);
  const store = (name: Slice, value: Expression) => {
    emitExpression(scope, value);
    emitStore(scope, writeTarget(scope, tryExpression(name), name.spot));
  };
  const isFor = head.name === 'for';
  if (isFor && keyword < 0)
    return program.reporter.add(
      'parse/invalid-command',
      head.whole.spot,
      'this loop is skipped; write {for part.item in LIST begin}',
    );
  if (isFor) {
    emitExpression(scope, parseExpression(main.cut(keyword + ' in '.length)));
    code.op(Op.Keep, slot + 1);
  }
  code.op(Op.Push, -1);
  code.op(Op.Keep, slot);
  code.place(next);
  emitUnless(
    scope,
    isFor ? binary(binary(turn, '+', literal(1)), '<', builtin(Fn.Items, list)) : conditionOf(head),
    end,
  );
  code.spot = head.whole.spot;
  code.op(Op.Loop, slot, end);
  if (isFor) store(main.cut(0, keyword), binary(list, '[]', turn));
  if (counter) store(counter, turn);
  emitNodes(scope, arms[0].nodes);
  code.op(Op.Jump, next);
  code.place(end);
}

/** An opening set runs once for each entry into its part, and gives way to a preset. */
export function emitSet(scope: Scope, command: Command): void {
  const { program, code } = scope;
  const { rest, whole } = command.head;
  const equals = rest.outline.indexOf('=');
  if (equals < 0)
    return program.reporter.add(
      'parse/invalid-command',
      whole.spot,
      'nothing is set; write {set story.name = VALUE}',
    );
  const target = writeTarget(scope, tryExpression(rest.cut(0, equals)), rest.spot);
  const value = parseExpression(rest.cut(equals + 1));
  const done = program.openings.get(command);
  const end = new Label();
  if (target === undefined || (done && Object.hasOwn(program.input.presets ?? {}, target))) return;
  if (done) {
    emitUnless(scope, not(builtin(Fn.Peek, literal(done))), end);
    code.op(Op.Push, true);
    code.op(Op.Write, done);
  }
  // `P = P + a - b` is done in steps, which start from 0 if P is unset and which a group applies atomically.
  const steps: Extract<Expression, { type: 'binary' }>[] = [];
  let base = value;
  for (; base.type === 'binary' && /^[-+]$/.test(base.operator); base = base.left) steps.unshift(base);
  const read = base.type === 'path' && steps.length ? simplify(scope, base) : undefined;
  if (read?.type !== 'variable' || read.name !== target) {
    emitExpression(scope, value);
    emitStore(scope, target);
  } else {
    // Every term is worked out before the variable changes.
    const inner = { ...scope, slot: scope.slot + steps.length };
    for (const { right } of steps) emitExpression(inner, right);
    for (let i = steps.length; --i;) code.op(Op.Keep, scope.slot + i);
    steps.forEach(({ operator }, i) => {
      if (i) code.op(Op.Local, scope.slot + i);
      code.op(Op.Bump, target, OPERATORS.get(operator));
    });
  }
  code.place(end);
}

function emitReturn(scope: Scope, value?: Slice): void {
  emitExpression(scope, value?.text ? parseExpression(value) : literal(undefined));
  scope.code.op(Op.Return);
}

function emitCommand(scope: Scope, command: Command): void {
  const { program, code } = scope;
  const { reporter } = program;
  const { head, arms } = command;
  const { name, rest } = head;
  const { spot } = head.whole;
  const body = arms[0]?.nodes ?? [];
  const misplaced = (where: string) =>
    reporter.add(
      'parse/misplaced-command',
      spot,
      `{${name}} is outside ${where}, and is dropped; move it into one`,
    );
  code.spot = spot;
  if (NEEDS_BODY.test(name) && !head.begins)
    return reporter.add('parse/invalid-command', spot, `{${name}} opens a block; end it with \`begin\``);
  if (isDefinition(command)) return;
  if (head.when && SUPPORTED.includes(name) && name !== 'wait' && name !== 'layer') {
    reporter.add(
      'parse/unexpected-when',
      head.when.spot,
      `{${name}} takes no condition, so this is ignored; put it in an {if}`,
    );
  }
  switch (name) {
    case 'set':
      return emitSet(scope, command);
    case 'if':
      return emitArms(scope, command, conditionOf);
    case 'switch':
      return emitSwitch(scope, command);
    case 'once':
      return emitOnce(scope, command);
    case 'for':
    case 'while':
      return emitLoop(scope, command);
    case 'break':
    case 'continue':
      new Attributes(rest).allow([]);
      if (!scope.loop) return misplaced('a loop');
      code.op(Op.Break, 1);
      return code.op(Op.Jump, name === 'break' ? scope.loop.end : scope.loop.next);
    case 'return':
      if (/^card\s*=/.test(rest.text)) return emitBagCommand(scope, command);
      return scope.parameters && !scope.isCaption ? emitReturn(scope, rest) : misplaced('a function');
    case 'give':
    case 'take':
      return emitBagCommand(scope, command);
    case 'draw':
    case 'play':
      return emitDrawOrPlay(scope, command);
    case 'empty':
      return misplaced('a {draw} or {play} block');
    case 'earn':
    case 'spend':
    case 'coins':
      return emitCoins(scope, command);
    case 'triggers':
      if (/^(on|off)$/.test(rest.text)) return code.op(Op.Fence, rest.text === 'off');
      return reporter.add(
        'parse/invalid-command',
        spot,
        'this does nothing; write {triggers off} or {triggers on}',
      );
    case 'wait':
      return emitWait(scope, command);
    case 'menu':
      return emitMenu(scope, command);
    case 'input':
      return emitInput(scope, command);
    case 'scan':
      return emitScan(scope, command);
    case 'face':
    case 'layer':
    case 'detail':
      return reporter.add(
        `parse/${name}-outside-card`,
        spot,
        `{${name}} is dropped; put it directly in a card's definition`,
      );
    case 'image': {
      const attributes = new Attributes(rest).allow(['src', 'alt', 'width', 'height']);
      const [path, alt = ''] = [attributes.text('src'), attributes.text('alt')];
      if (!path) return reporter.add('parse/invalid-command', spot, 'this names no picture; add src="…"');
      return emitImage(scope, {
        type: 'image',
        path,
        alt,
        width: attributes.count('width', 1),
        height: attributes.count('height', 1),
        spot,
      });
    }
    case 'underline':
    case 'strike':
      return emitNodes(
        { ...scope, style: scope.style | (name === 'strike' ? Style.Strike : Style.Underline) },
        body,
      );
    case 'whisper': {
      const end = new Label();
      const isAlone = binary(builtin(Fn.Context, literal('group.size')), '=', literal(1));
      emitUnless(
        scope,
        binary(isAlone, 'or', builtin(Fn.IsRole, attributeValue(scope, new Attributes(rest).get('to')))),
        end,
      );
      emitNodes(scope, body);
      return void code.place(end);
    }
  }
  if (SUPPORTED.includes(name)) return emitNodes({ ...scope, inVote: name === 'vote' }, body);
  if (READ_THROUGH.includes(name)) {
    reporter.unsupported(spot, `{${name}}`, 'what it holds is read as if it were not there');
    const content = new Attributes(rest).get('content');
    if (content) emitPrint(scope, attributeValue(scope, content), { style: 0 }, spot);
    return emitNodes(scope, body);
  }
  if (SKIPPED.includes(name)) return reporter.unsupported(spot, `{${name}}`, 'it is skipped');
  if (SUPERSEDED.has(name))
    return reporter.add(
      'parse/superseded',
      spot,
      `{${name}} is from an older Rea, and is skipped; write ${SUPERSEDED.get(name)}`,
    );
  const advice =
    rest.text || !name
      ? remedy(name, SUPPORTED, 'write \\{ for a brace')
      : `${remedy(name, SUPPORTED, '')}`.replace(/^,.*/, `write {story.${name}} for a variable`);
  reporter.add('parse/unknown-command', spot, `there is no command "${name}", so this is skipped; ${advice}`);
}

/** Places an anchor, if it is the first of its name. */
function emitAnchor(scope: Scope, node: Extract<Node, { type: 'anchor' }>): void {
  const { unit, code, program } = scope;
  const anchor = unit.anchors.get(node.name);
  if (anchor?.node !== node) return;
  code.place(anchor.label);
  reach(scope, 'section', node.name, node.spot);
  if (!program.countsVisits) return;
  code.op(Op.Count, `${unit.source.file}:${node.name}`, 1);
  code.op(Op.Pop);
}

function emitNode(scope: Scope, node: Node): void {
  const { code } = scope;
  switch (node.type) {
    case 'text':
      return emitPrint(scope, literal(node.text), node.manner, node.spot);
    case 'print':
      return emitValue(scope, node);
    case 'reference':
      return emitReference(scope, node);
    case 'vary':
      return emitVarying(scope, node);
    case 'image':
      return emitImage(scope, node);
    case 'layout':
      return emitLayout(scope, node);
    case 'break':
      return code.op(Op.Break, node.size);
    case 'anchor':
      return emitAnchor(scope, node);
    case 'divert':
      return emitDivert(scope, node.target, node.spot);
    case 'gate':
      return emitGate(scope, node.target, node.spot);
    case 'tunnel': {
      const target = node.target && anchorTarget(scope, node.target, node.spot);
      code.spot = node.spot;
      code.op(Op.Break, 1);
      if (target) code.op(Op.Tunnel, target);
      if (node.target || scope.isCaption) return;
      return scope.parameters ? emitReturn(scope) : code.op(Op.Return, 1);
    }
    case 'group':
      return emitGroup(scope, node);
    case 'taken':
      code.op(Op.Push, node.guard.arm);
      return code.op(Op.Write, scope.program.armNames.get(node.guard.block));
    case 'command':
      return emitCommand(scope, node);
  }
}

/** The code for `nodes`, in order. */
export function emitNodes(scope: Scope, nodes: Node[]): void {
  for (const node of nodes) emitNode(scope, node);
}
