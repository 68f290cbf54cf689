// What the parts of the code generator share.
import type { Pattern } from '../../../runtime/rea/engine/format.ts';
import { Op } from '../../../runtime/rea/engine/format.ts';
import { remedy } from '../../base/suggest.ts';
import type { CompiledStory, CoverPoint, ImageUse, Manifest, Spot, StoryInput } from './api.ts';
import { Assembler, type Label, type Routine } from './assembler.ts';
import type { CardDefinition, Declarations, Unit } from './declarations.ts';
import type { Code, Reporter } from './diagnostics.ts';
import { compilePattern, sampleOf } from './pattern.ts';
import type { Command } from './syntax.ts';

/** The whole story, while it is being compiled. */
export class Program {
  readonly assembler = new Assembler();
  readonly images: ImageUse[] = [];
  readonly points: CoverPoint[] = [];
  readonly samples: CompiledStory['samples'] = [];
  readonly inputKinds = new Set<string>();
  /** The variables that something sets, the decks that something deals and the cards that something names. */
  readonly written = new Set<string>();
  readonly dealt = new Set<string>();
  readonly named = new Set<string>();
  /** Some deck, or some card, is named by a value that is known only in play. */
  dealsAny = false;
  namesAny = false;
  usesCoins = false;
  readonly countsVisits: boolean;
  /** For each part, its opening `{set}`s and the variable that says that each has run. */
  readonly openings = new Map<Command, string>();
  /** The variables that say which arm was taken of a block whose options were lifted out. */
  readonly armNames = new Map<Command, string>();
  /** The code that runs the handlers of an event with no subject. */
  readonly events = new Map<string, Label>();

  constructor(
    readonly input: StoryInput,
    readonly manifest: Manifest,
    readonly declared: Declarations,
    readonly reporter: Reporter,
  ) {
    this.countsVisits = declared.units.some(({ source }) => /visit(ed|_count)\(/.test(source.text));
  }

  get parts(): Unit[] {
    return this.declared.units.filter(({ title }) => title !== undefined);
  }

  /** The standard name of a domain, which the manifest may have renamed. */
  domain(name: string): string {
    return Object.entries(this.manifest.domains ?? {}).find(([, own]) => own === name)?.[0] ?? name;
  }

  /** The card with an id, or else a report. */
  card(id: string, spot: Spot, code: Code = 'link/unknown-card'): CardDefinition | undefined {
    const { cards } = this.declared;
    return (
      cards.get(id) ??
      this.reporter.add(code, spot, `there is no card "${id}"; ${remedy(id, cards.keys(), 'define it')}`)
    );
  }

  hasDeck(id: string, spot: Spot): boolean {
    const { decks } = this.declared;
    return (
      decks.has(id) ||
      !!this.reporter.add(
        'link/unknown-deck',
        spot,
        `there is no deck "${id}"; ${remedy(id, decks.keys(), 'define it')}`,
      )
    );
  }

  /** Notes a picture, and gives its path as the engine will name it. */
  image(path: string, use: Omit<ImageUse, 'path'>): string {
    path = path.replace(/^(\.?\/)+/, '');
    this.images.push({ path, ...use });
    return path;
  }

  /** Compiles a pattern. With a kind of input, it is one that the story listens for. */
  pattern(source: string, ignoresCase: boolean, spot: Spot, code: Code, kind?: string): Pattern | undefined {
    const pattern = compilePattern(source, ignoresCase);
    if (typeof pattern === 'string')
      return this.reporter.add(code, spot, `this pattern matches nothing, as ${pattern}; correct it`);
    if (kind !== undefined) this.listen(kind, sampleOf(pattern));
    return pattern;
  }

  listen(kind: string, value?: string): void {
    this.inputKinds.add(kind);
    if (value !== undefined) this.samples.push({ kind, value });
  }
}

/** Where code is going, and what is in force there. */
export interface Scope {
  program: Program;
  unit: Unit;
  code: Routine;
  /** It may run while any part is active, so a name that its own file lacks is looked up there. */
  roams: boolean;
  /** Absent outside a function. */
  parameters?: string[];
  /** The first local that is free. */
  slot: number;
  /** Bits of the `{underline}` and `{strike}` around it. */
  style: number;
  loop?: { next: Label; end: Label };
  inVote?: boolean;
  /** It prints a label, a face or the like, and cannot be left early. */
  isCaption?: boolean;
  /** Gathers the `context.` sources that are read. */
  sensors?: Set<string>;
}

/** A scope at the start of a new routine. */
export function newScope(program: Program, unit: Unit, name: string, spot: Spot, roams = true): Scope {
  return { program, unit, code: program.assembler.routine(name, spot), roams, slot: 0, style: 0 };
}

/** Marks a place for a coverage report. */
export function reach({ program, code }: Scope, kind: CoverPoint['kind'], name: string, spot: Spot): void {
  const point = program.points.push({ kind, name: name.split('\n')[0].slice(0, 60), ...spot }) - 1;
  if (program.input.cover) code.op(Op.Reach, point);
}
