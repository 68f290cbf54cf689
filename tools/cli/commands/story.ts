import { createInterface } from 'node:readline';
import { type Command, InvalidArgumentError } from 'commander';
import { inOrder } from '../../check/findings.ts';
import { Fault } from '../../base/fault.ts';
import { displayPath } from '../../base/files.ts';
import { coverageFindings, coverageText } from '../../rea/terminal/cover-text.ts';
import { coverStory } from '../../rea/terminal/cover.ts';
import { checkGlyphs } from '../../rea/package/glyphs.ts';
import { loadStory } from '../../rea/package/load-story.ts';
import { readPictures } from '../../rea/package/pictures.ts';
import { Reading, splitAnswers } from '../../rea/terminal/reading.ts';
import { isStoryError, type StoryRecord } from '../../rea/package/records.ts';
import { counted, harmless } from '../../base/terminal-text.ts';
import { report } from './report.ts';

const STORY_ARGUMENT = ['[path]', "a .rea file, a .reast file or a story's folder", '.'] as const;
const DEFAULT_READINGS = 500;
const MAX_WHOLE_NUMBER = 1_000_000_000;

const wholeNumberFrom = (lowest: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= MAX_WHOLE_NUMBER) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${lowest} to ${MAX_WHOLE_NUMBER}.`);
};

const worthAWarning = ({ severity }: StoryRecord) => severity !== 'info';

/** Adds `picogame story check`, `run` and `cover`. */
export function registerStory(program: Command): void {
  const story = program.command('story').description('check, read or explore a Rea story on this computer');
  story
    .command('check')
    .description("list a story's diagnostics")
    .argument(...STORY_ARGUMENT)
    .option('--strict', 'fail on warnings too')
    .action(check);
  story
    .command('run')
    .description('read a story in the terminal, and print the transcript')
    .argument(...STORY_ARGUMENT)
    .option('--seed <n>', 'seeds the deals and every other chance', wholeNumberFrom(0), 1)
    .option(
      '--choose <answers>',
      'the answers, such as 1,3,scan:CODE,bag:CARD,2; otherwise they are read as you type',
    )
    .action(run);
  story
    .command('cover')
    .description('play many readings by chance, and report what they never reach and where they get stuck')
    .argument(...STORY_ARGUMENT)
    .option('--seed <n>', "the first reading's seed", wholeNumberFrom(0), 1)
    .option('--readings <n>', 'how many to play', wholeNumberFrom(1), DEFAULT_READINGS)
    .option('--strict', 'fail on a dead end, or on anything never reached')
    .action(cover);
}

function check(path: string, { strict }: { strict?: boolean }, command: Command): void {
  const story = loadStory(path);
  const pictures = readPictures(story).size;
  checkGlyphs(story);
  const fails = (found: StoryRecord) => isStoryError(found) || (strict && found.severity === 'warning');
  const errors = inOrder(story.records.filter(fails));
  const warnings = inOrder(story.records.filter((found) => !fails(found)));
  if (errors.length > 0) throw Object.assign(new Fault(errors), { warnings });
  const { cards } = story.compiled;
  const decks = new Set(cards.flatMap(({ deck }) => deck ?? [])).size;
  const file = displayPath(path);
  report(command, {
    text: `${file}: ok (${counted(cards.length, 'card')}, ${counted(decks, 'deck')}, ${counted(pictures, 'picture')})`,
    data: { file, cards: cards.length, decks, pictures },
    warnings,
  });
}

async function run(
  path: string,
  { seed, choose }: { seed: number; choose?: string },
  command: Command,
): Promise<void> {
  const story = loadStory(path);
  const { json } = command.optsWithGlobals();
  const transcript: string[] = [];
  const print = (line: string) => (json ? transcript.push(line) : console.log(harmless(line)));
  const reading = new Reading(story, { seed, print });
  const isLive = choose === undefined && process.stdin.isTTY;
  let count = 0;
  for await (const answer of reading.isOver
    ? []
    : choose === undefined
      ? typedLines()
      : splitAnswers(choose)) {
    if (answer.trim() === '' && reading.story.pause.kind !== 'input') continue;
    const refusal = reading.answer(answer);
    count++;
    if (refusal && !isLive) throw new Fault(`answer ${count}: ${refusal}`, { file: displayPath(path) });
    if (refusal) console.error(harmless(refusal));
    if (reading.isOver) break;
  }
  if (!reading.isOver) print('[No more answers]');
  const { pause } = reading.story;
  const ending = reading.isCutOff ? 'runaway' : pause.kind === 'end' ? pause.reason : 'unanswered';
  const warnings = [...story.records, ...reading.playFaults.values()].filter(worthAWarning);
  report(command, { text: '', data: { transcript, ending }, warnings });
}

async function* typedLines(): AsyncGenerator<string> {
  const lines = createInterface({
    input: process.stdin,
    output: process.stdin.isTTY ? process.stderr : undefined,
    prompt: '? ',
  });
  try {
    lines.prompt();
    for await (const line of lines) {
      yield line;
      if (process.stdin.isTTY) lines.prompt();
    }
  } finally {
    lines.close();
    // An open pipe would keep the process alive after the story's end.
    process.stdin.destroy();
  }
}

function cover(
  path: string,
  options: { seed: number; readings: number; strict?: boolean },
  command: Command,
): void {
  const story = loadStory(path, { cover: true });
  const coverage = coverStory(story, options.readings, options.seed);
  const findings = coverageFindings(coverage);
  const warnings = inOrder([...story.records.filter(worthAWarning), ...coverage.playFaults]);
  if (options.strict && findings.length > 0) throw Object.assign(new Fault(findings), { warnings });
  report(command, {
    text: harmless(coverageText(coverage)),
    data: { ...coverage, playFaults: undefined },
    warnings,
  });
}
