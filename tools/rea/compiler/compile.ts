import type { Header } from '../../../runtime/rea/engine/format.ts';
import type { CardSummary, CompiledStory, Manifest, StoryInput } from './api.ts';
import { fingerprint, MOST_BYTES } from './assembler.ts';
import { INPUT_KINDS } from './commands.ts';
import { type CardDefinition, Declarations, ownManifest, type Unit } from './declarations.ts';
import { Reporter, playFaultRecord } from './diagnostics.ts';
import { emitCards, numberCards } from './emit-cards.ts';
import { emitParts } from './emit-parts.ts';
import { parse } from './parser.ts';
import { compilePattern, sampleOf } from './pattern.ts';
import { Program } from './program.ts';
import { checkReach } from './reachability.ts';
import { Source } from './source.ts';

/** The parts in their order, and then the files of cards in the order of their paths. */
function readUnits({ texts, manifest = {} }: StoryInput, reporter: Reporter): Unit[] {
  const files = new Map(Object.entries(texts).map(([path, text]) => [path.normalize('NFC'), text]));
  const paths = [...files.keys()].sort();
  const unit = (file: string, more: Partial<Unit>): Unit => {
    const source = new Source(file, files.get(file) ?? '', reporter);
    return { source, nodes: parse(source), anchors: new Map(), functions: new Map(), ...more };
  };
  const isInDeck = (path: string) => /^deck\/.+\//.test(path) && paths.length > 1;
  const listed = (manifest.parts ?? paths.filter((path) => !isInDeck(path))).map((part) =>
    typeof part === 'string' ? { file: part } : part,
  );
  const titles = new Map(
    listed.map((part) => [part.file.normalize('NFC'), 'name' in part ? part.name : undefined]),
  );
  const units = [...(titles.size ? titles : [['story.rea'] as const])].map(([file, title]) => {
    if (!files.has(file))
      reporter.add(
        'link/unknown-part',
        { file, line: 1, col: 1 },
        'this part is missing, and reads as empty; add the file',
      );
    return unit(file, { title: title ?? file.replace(/^.*\/|\.rea$/g, '') });
  });
  const folders = (manifest.decks ?? []).map((folder) => folder.normalize('NFC').replace(/^\.\/|\/+$/g, ''));
  for (const file of paths.filter((path) => !titles.has(path))) {
    const folder = folders
      .filter((each) => file.startsWith(`${each}/`))
      .sort()
      .at(-1);
    if (folder) units.push(unit(file, { deck: folder.replace(/^.*\//, '') }));
    else if (isInDeck(file)) {
      reporter.add(
        'link/unlisted-deck-folder',
        { file, line: 1, col: 1 },
        `this file is not loaded; add "${file.replace(/\/[^/]*$/, '')}" to "decks" in the manifest`,
      );
    }
  }
  return units;
}

/** For each accented letter in the story, in either case, how it is typed as a letter and its accents. */
function accentsOf(units: Unit[]): Record<string, string> {
  const letters = new Set(units.flatMap(({ source }) => source.text.match(/[\u00c0-\u1fff]/g) ?? []));
  const cases = [...letters].flatMap((letter) => [letter.toLowerCase(), letter.toUpperCase()]).sort();
  return Object.fromEntries(
    cases.map((letter) => [letter.normalize('NFD'), letter]).filter(([apart, whole]) => apart !== whole),
  );
}

function summaryOf({ id, deck, trigger, attributes, head }: CardDefinition): CardSummary {
  const pattern = trigger === undefined ? '' : compilePattern(attributes.text('match') ?? '', true);
  return {
    id,
    deck,
    trigger,
    sample: typeof pattern === 'string' ? undefined : sampleOf(pattern),
    ...head.whole.spot,
  };
}

function link(program: Program, cards: CardDefinition[]): Uint8Array {
  const { assembler, declared, manifest } = program;
  const jobs = emitParts(program);
  const { decks, records, ids } = emitCards(program, cards);
  for (const kind of INPUT_KINDS) if (program.events.has(kind)) program.listen(kind, '');
  const accents = assembler.add(accentsOf(declared.units));
  const { symbols, buckets } = assembler.link();
  const role = cards.some(({ attributes }) => attributes.get('role')) ? undefined : declared.roles[0];
  const header: Header = {
    about: {
      id: manifest.id ?? '',
      title: manifest.title ?? '',
      version: manifest.version ?? '1.0.0',
      language: manifest.language ?? 'en',
      build: fingerprint(JSON.stringify(assembler.chunks)),
      cards: cards.length,
      decks: [...declared.decks.keys()],
      triggers: [...program.inputKinds],
      coins: program.usesCoins,
    },
    decks,
    records,
    ids,
    symbols,
    buckets,
    accents,
    jobs: jobs.address,
    entry: program.parts[0].source.file,
    role,
    allRoles: (role !== undefined && manifest.solo_mode !== 'single_role') || undefined,
  };
  assembler.chunks[0] = header;
  return assembler.bytes();
}

/** Compiles a story. Whatever is wrong with its texts is in `diagnostics`, and the result still plays. */
export function compileStory(input: StoryInput): CompiledStory {
  const reporter = new Reporter();
  const units = readUnits(input, reporter);
  const own = input.manifest ? undefined : ownManifest(units[0].nodes);
  const manifest: Manifest = input.manifest ?? own?.manifest ?? {};
  const program = new Program(input, manifest, new Declarations(units, reporter, own?.command), reporter);
  const cards = numberCards(program);
  const top = units[0].source.spot(0);
  let bytes = link(program, cards);
  if (bytes.length > MOST_BYTES) {
    reporter.add(
      'link/story-too-large',
      top,
      `the story compiles to over ${MOST_BYTES} bytes, and reads as empty; split it`,
    );
    bytes = compileStory({ texts: { [top.file]: '' } }).bytes;
  }
  checkReach(program);
  const { images, points, assembler } = program;
  return {
    bytes,
    diagnostics: reporter.sorted(),
    manifest,
    images,
    files: program.declared.files,
    cards: cards.map(summaryOf),
    points,
    samples: [...new Map(program.samples.map((sample) => [JSON.stringify(sample), sample])).values()],
    explain: (fault, address) => playFaultRecord(fault, assembler.spots.get(address) ?? top),
  };
}
