// Makes a tree of a text. Nothing fails to parse: each fault is reported, and has a fallback.
import { type Layout, Style } from '../../../runtime/rea/engine/prose.ts';
import { ARMS, COMMANDS, SUPPORTED } from './commands.ts';
import { parseExpression, tryExpression } from './expression.ts';
import { formGroups } from './groups.ts';
import { parseHead } from './head.ts';
import { parseInline, type Piece } from './inline.ts';
import { INSERT, type Insert, scan, type ScannedLine } from './scanner.ts';
import { NAME, Slice, type Source } from './source.ts';
import { type Command, type Head, isSpace, type Manner, type Node, type Option } from './syntax.ts';

const MOST_BLOCK_DEPTH = 48;
const PLAIN: Manner = { style: 0 };
const OPTION_MARKERS = /^(?:[*+](?:[^\S\n]+|$)){1,16}/;
const GATHER_MARKERS = /^(?:-(?:[^\S\n]+|$)){1,16}/;
const ACTION = new RegExp(String.raw`^\[&(${NAME})\]\s*`, 'u');
const SPEAKER = new RegExp(String.raw`^@(${NAME}):\s+`, 'u');
const STARTS_EXPRESSION = new RegExp(String.raw`^(["(!@[\d-]|(true|false|undefined|not)\b|${NAME}[.(])`, 'u');
const ALIGNMENTS = { '=': 'center', '>': 'right', '<': 'left' } as const;

/** The anchor that a heading defines. */
function slug(heading: string): string {
  return heading
    .normalize('NFD')
    .replace(/[\p{M}'’]/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '');
}

/** The names and defaults between the brackets of `{function name(…)}`. */
export function parametersOf({ rest }: Head): { name: string; fallback?: Slice }[] {
  const open = rest.text.indexOf('(');
  const pieces = open < 0 ? [] : rest.cut(open + 1, Math.max(open + 1, rest.text.lastIndexOf(')'))).split();
  return pieces
    .filter(({ text }) => text)
    .map((piece) => {
      const equals = piece.text.indexOf('=');
      return equals < 0
        ? { name: piece.text }
        : { name: piece.cut(0, equals).text, fallback: piece.cut(equals + 1) };
    });
}

/** Whether `{end name}` closes a block. A card's block may be closed as a card, a definition or its set. */
function closes(name: string, { head }: Command): boolean {
  if (!name || name === head.name) return true;
  return head.name === 'define' && (name === 'card' || name === head.rest.text.split(/\s/)[0]);
}

/** What of an option's text may go on its button: nothing that acts. */
function printable(nodes: Node[]): Node[] {
  return nodes.flatMap((node): Node[] => {
    if (node.type !== 'command') return /^(text|print|vary|reference)$/.test(node.type) ? [node] : [];
    if (!/^(if|switch|once|underline|strike|format)$/.test(node.head.name)) return [];
    return [{ ...node, arms: node.arms.map((arm) => ({ ...arm, nodes: printable(arm.nodes) })) }];
  });
}

class Parser {
  private readonly root: Node[] = [];
  private readonly open: Command[] = [];
  /** Blocks past the limit, whose content is dropped. */
  private tooDeep = 0;

  constructor(
    private readonly source: Source,
    private readonly outerParameters: string[] = [],
    /** It is parsing the text of a label, which is parsed again as prose. */
    private readonly isQuiet = false,
  ) {}

  private add(node: Node): void {
    if (!this.tooDeep) (this.open.at(-1)?.arms.at(-1)?.nodes ?? this.root).push(node);
  }

  private get parameters(): string[] {
    const block = this.open.findLast(({ head }) => head.name === 'function');
    return block ? parametersOf(block.head).map(({ name }) => name) : this.outerParameters;
  }

  private close(depth: number, isMeant: boolean): void {
    while (this.open.length > depth) {
      const { head, arms } = this.open.pop()!;
      for (const arm of arms) arm.nodes = formGroups(arm.nodes);
      if ((isMeant && this.open.length === depth) || this.isQuiet) continue;
      const closer = head.name === 'define' ? 'card' : head.name;
      this.source.reporter.add(
        'parse/unterminated-block',
        head.whole.spot,
        `this is never closed, so it runs to the end of what holds it; add {end ${closer}}`,
      );
    }
  }

  finish(): Node[] {
    this.close(0, false);
    return formGroups(this.root);
  }

  private command(head: Head, content?: string): void {
    const { name, whole } = head;
    const { reporter } = this.source;
    const owner = ARMS.get(name);
    if (this.tooDeep) {
      this.tooDeep += name === 'end' ? -1 : Number(head.begins && !owner);
    } else if (name === 'end' || owner) {
      const depth = this.open.findLastIndex((block) =>
        owner ? block.head.name === owner : closes(head.rest.text, block),
      );
      if (depth < 0 && owner)
        reporter.add(
          'parse/misplaced-command',
          whole.spot,
          `this is outside any {${owner}}, and is dropped; put it in one`,
        );
      else if (depth < 0)
        reporter.add(
          'parse/orphan-block-end',
          whole.spot,
          'no such block is open, so this is dropped; remove it, or end the opening command with `begin`',
        );
      else this.close(depth + Number(!!owner), !owner);
      if (depth >= 0 && owner) this.open[depth].arms.push({ head, nodes: [] });
    } else if (head.begins && content === undefined && this.open.length >= MOST_BLOCK_DEPTH) {
      reporter.add(
        'parse/nesting-too-deep',
        whole.spot,
        `blocks are ${MOST_BLOCK_DEPTH} deep, so this one is dropped; use a function or a tunnel`,
      );
      this.tooDeep = 1;
    } else {
      const opens = head.begins && content === undefined;
      const command: Command = { type: 'command', head, arms: opens ? [{ head, nodes: [] }] : [], content };
      this.add(command);
      if (opens) this.open.push(command);
    }
  }

  private vary(whole: Slice, manner: Manner): Node {
    const mode = /^[&!~]?/.exec(whole.text)![0];
    let depth = 0;
    let start = whole.start + mode.length;
    const items: Node[][] = [];
    for (const { 0: found, index } of `${whole.text} |`.matchAll(/\\.|[{}|]/g)) {
      depth += Number(found === '{') - Number(found === '}');
      if (found !== '|' || depth > 0) continue;
      const end = Math.min(whole.start + index, whole.end);
      items.push(parseFragment(new Slice(this.source, start, end), manner, false, this.parameters));
      start = end + 1;
    }
    return { type: 'vary', mode, items, whole };
  }

  /** What something in braces is, if it is not a command. */
  private interpret(slice: Slice, manner: Manner, alone: boolean): Node | undefined {
    const { text, spot } = slice;
    const { name, begins } = parseHead(slice);
    const expression = begins ? undefined : tryExpression(slice);
    const isCall = text[name.length] === '(' && !SUPPORTED.includes(name) && !ARMS.has(name);
    const isCommand = COMMANDS.has(name) && text[name.length] !== '.' && !isCall;
    const isValue =
      (STARTS_EXPRESSION.test(text) && !isCommand && !begins) ||
      (!!expression && this.parameters.includes(name));
    const arrow = new RegExp(String.raw`^(->->|->)\s*(${NAME})$`, 'u').exec(text);
    if (arrow) return { type: arrow[1] === '->' ? 'divert' : 'tunnel', target: arrow[2], spot };
    const hasBar = /(?<!\|)\|(?!\|)/.test(slice.outline) || (text.includes('|') && !isValue && !isCommand);
    if (/^[&~]/.test(text) || (hasBar && !begins && !(isCommand && text.includes('='))))
      return this.vary(slice, manner);
    if (text[0] === '!' && !expression && !/\w\.\w|\(/.test(text)) return this.vary(slice, manner);
    return isValue
      ? { type: 'print', value: expression ?? parseExpression(slice), manner, alone, spot }
      : undefined;
  }

  private verbatim({ slice, verbatim }: Insert, manner: Manner): void {
    const style = manner.style | (verbatim === 'mono' ? Style.Mono : 0);
    const lines = slice.text.replace(/^[^\S\n]*\n|\n[^\S\n]*$/g, '').split('\n');
    lines.forEach((text, index) => {
      if (index) this.add({ type: 'break', size: text.trim() ? 1 : 2 });
      this.add({
        type: 'text',
        text: text.replaceAll('\t', '    '),
        manner: { ...manner, style },
        spot: slice.spot,
      });
    });
  }

  /** Adds pieces of a line, and says whether any of them prints. */
  pieces(pieces: Piece[], isWholeLine: boolean): boolean {
    const solid = pieces.filter((piece) => piece.type === 'insert' || !isSpace(piece));
    const nodes = pieces.map((piece) =>
      piece.type !== 'insert' || piece.insert.verbatim
        ? piece
        : (this.interpret(piece.insert.slice, piece.manner, isWholeLine && solid.length === 1) ?? piece),
    );
    let prints = nodes.some((node) =>
      node.type === 'insert'
        ? node.insert.verbatim
        : !isSpace(node) && /^(text|print|vary|reference)$/.test(node.type),
    );
    for (const node of nodes) {
      if (node.type !== 'insert') {
        if (prints || !isSpace(node) || !isWholeLine) this.add(node);
      } else if (node.insert.verbatim) {
        this.verbatim(node.insert, node.manner);
      } else {
        // A function that opens on this very line has only now made its parameters known.
        const late = this.open.length ? this.interpret(node.insert.slice, node.manner, false) : undefined;
        const head = parseHead(node.insert.slice);
        if (late) this.add(late);
        else this.command(head, node.insert.content);
        prints ||= !!late || /\bcontent\s*=/.test(head.rest.text);
      }
    }
    return prints;
  }

  private inline(line: ScannedLine, from: number, to = line.text.trimEnd().length): Piece[] {
    return parseInline(this.source, line, from, to, PLAIN);
  }

  private prose(line: ScannedLine, from: number): void {
    const layout: Layout = {};
    const take = (pattern: RegExp): string | undefined => {
      const found = pattern.exec(line.text.slice(from));
      from += found?.[0].length ?? 0;
      return found?.[1];
    };
    const dashes = from ? undefined : take(/^(-{2,5})\s*$/);
    const bars = take(/^(\|+)(?:\s+|$)/);
    const arrows = take(/^(=+|>+|<+)\s+/);
    const hashes = take(/^(#+)\s+/);
    const speaker = take(SPEAKER);
    if (dashes) layout.rule = dashes.length;
    if (bars) layout.quote = bars.length;
    if (arrows) layout.align = ALIGNMENTS[arrows[0] as '='];
    if (arrows && arrows.length > 1) layout.indent = arrows.length - 1;
    if (speaker) layout.speaker = speaker;
    if (hashes) {
      layout.heading = hashes.length;
      this.add({
        type: 'anchor',
        name: slug(line.text.slice(from)),
        heading: true,
        spot: this.source.spot(line.offsets[0]),
      });
    }
    const hasLayout = Object.keys(layout).length > 0;
    if (hasLayout) this.add({ type: 'layout', layout });
    if (this.pieces(this.inline(line, from), !hasLayout) || hasLayout)
      this.add({ type: 'break', size: hashes ? 2 : 1 });
  }

  private option(line: ScannedLine, markers: string): void {
    const { text, offsets, indent } = line;
    let at = markers.length;
    const take = (pattern: RegExp) => {
      const found = pattern.exec(text.slice(at));
      at += found?.[0].length ?? 0;
      return found;
    };
    const option: Option = {
      type: 'option',
      line: new Slice(this.source, offsets[0], offsets.at(-1)! + 1),
      indent,
      depth: markers.replace(/\s/g, '').length,
      sticky: markers.trimEnd().endsWith('+'),
      hidden: !!take(/^hidden(\s+|$)/),
      fallback: false,
      conditions: [],
      guards: [],
      label: [],
      nodes: [],
    };
    while (text[at] === INSERT && !line.inserts.get(at)!.verbatim) {
      const condition = this.interpret(line.inserts.get(at)!.slice, PLAIN, false);
      if (condition?.type !== 'print') break;
      option.conditions.push(condition.value);
      take(/^\0\s*/);
    }
    option.action = take(ACTION)?.[1];
    const isBareArrow = !!take(/^->\s*$/);
    // A link, a hint or a reference is not the label's brackets, but may stand within them.
    const brackets = [
      ...text.slice(at).matchAll(/\\.|\[\[.{0,300}?\]\]|\[((?:[^[\]\\]|\\.|\[[^[\]]*\])*)\]/g),
    ].find(([, inside]) => inside !== undefined && !/^[@$&]\S+$|^[^[]*>\s*([#^*]|\S+\.rea)/.test(inside));
    const open = brackets ? at + brackets.index : undefined;
    const shown = this.inline(line, at, open);
    const label = new Parser(this.source, this.parameters, true);
    label.pieces(
      brackets ? [...shown, ...this.inline(line, open! + 1, open! + brackets[0].length - 1)] : shown,
      false,
    );
    option.label = printable(label.finish());
    option.fallback = isBareArrow || (!option.action && !brackets && option.label.every(isSpace));
    this.add(option);
    const printed = [
      ...this.inline(line, at, open),
      ...(brackets ? this.inline(line, open! + brackets[0].length) : []),
    ];
    if (this.pieces(printed, true)) this.add({ type: 'break', size: 1 });
  }

  line(line: ScannedLine): void {
    if (!line.text) return this.add({ type: 'break', size: 2 });
    this.add({ type: 'line', indent: line.indent });
    const gather = GATHER_MARKERS.exec(line.text)?.[0] ?? '';
    const option = OPTION_MARKERS.exec(line.text)?.[0];
    if (option && line.text.slice(option.length).trim()) return this.option(line, option);
    if (gather)
      this.add({ type: 'gather', depth: gather.replace(/\s/g, '').length, bare: line.text.trim() === '-' });
    this.prose(line, gather.length);
  }
}

/** Parses text within a line, such as an item of varying text. With `plain` it has placeholders but no other marks. */
export function parseFragment(slice: Slice, manner = PLAIN, plain = true, parameters: string[] = []): Node[] {
  const parser = new Parser(slice.source, parameters);
  scan(slice).forEach((line, index) => {
    if (index || line.indent) parser.pieces([{ type: 'text', text: ' ', manner, spot: slice.spot }], false);
    parser.pieces(parseInline(slice.source, line, 0, line.text.length, manner, plain), false);
  });
  return parser.finish();
}

/** A file's tree. No text fails: each fault goes to the source's reporter. */
export function parse(source: Source): Node[] {
  const parser = new Parser(source);
  for (const line of scan(new Slice(source, 0, source.text.length))) parser.line(line);
  return parser.finish();
}
