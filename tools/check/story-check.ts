import type { JSONPath } from 'jsonc-parser';
import { GLYPHS } from '../../firmware/font/glyphs.ts';
import { drawnText } from '../../runtime/scene/spaces.ts';
import type { Problem } from '../base/fault.ts';
import type { GameJson, SayVariant, ZoneData } from '../project/format/game-json.ts';
import { STORY_TS } from '../base/file-names.ts';
import { nearest, quote, remedy, showCharacter } from '../base/suggest.ts';
import type { CodeFacts } from './code-facts.ts';
import { each, type Findings, type Sound } from './findings.ts';
import type { LevelFacts } from './level-check.ts';
import { REA_SCRIPT } from './rea-check.ts';

type Mention = [text: string, path: JSONPath];

/** What the JSON says that only the project's code can confirm or excuse. */
export interface StoryFacts {
  scripts: Mention[];
  /** The scripts that play part of the Rea story. */
  visits: Mention[];
  flagsSet: Set<string>;
  /** Each flag that is tested and that the JSON never sets. */
  flagsUnset: Mention[];
  /** Each text with a character that the built-in font lacks. */
  oddTexts: Mention[];
}

const ACTIONS = ['script', 'say', 'ask', 'goto'] as const;
/** The tabs of a question share the dialog's 52 columns with their letters and the gaps. */
const MAX_BUTTON_CHARACTERS = 42;

/** The characters of a text that would be drawn as empty boxes. */
function missingGlyphs(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return [];
  return [...new Set(drawnText(text).normalize())].filter(
    (character) => character !== '\n' && !GLYPHS[character.codePointAt(0)!],
  );
}

function glyphMessage(text: string): string {
  const missing = missingGlyphs(text).slice(0, 12).map(showCharacter).join(', ');
  return `the font has no glyph for ${missing}; write it another way, or give the Game a font`;
}

/** Whether a template with these texts around its gaps could give `flag`. */
export function fitsForm(flag: string, parts: string[]): boolean {
  if (!flag.startsWith(parts[0])) return false;
  let end = parts[0].length;
  for (const part of parts.slice(1, -1)) {
    const start = flag.indexOf(part, end);
    if (start < 0) return false;
    end = start + part.length;
  }
  return flag.slice(end).endsWith(parts.at(-1)!);
}

/** What is wrong with going to a level and a point, if anything. */
function gotoFault(
  level: string,
  point: string | undefined,
  levels: Map<string, LevelFacts>,
): string | undefined {
  const target = levels.get(level);
  if (!target) return `there is no level ${quote(level)}; ${remedy(level, levels.keys(), 'add it')}`;
  if (!point || target.points?.has(point) !== false) return undefined;
  return `the level ${quote(level)} has no point ${quote(point)}; ${remedy(point, target.points, 'add it to its "points"')}`;
}

/** Checks the zones' story data against the levels, and gathers what the code must answer for. */
export function checkStory(
  game: Sound<GameJson>,
  levels: Map<string, LevelFacts>,
  findings: Findings,
): StoryFacts {
  const scripts: Mention[] = [];
  const tested: Mention[] = [];
  const texts: Mention[] = [];
  const flagsSet = new Set<string>();
  const gather = (into: Mention[], owner: object, path: JSONPath, ...keys: string[]): void => {
    for (const key of keys)
      for (const mention of each<string>(owner[key as never], [...path, key])) into.push(mention);
  };
  const noteSet = ({ set }: Sound<SayVariant>) => each(set, []).forEach(([flag]) => flagsSet.add(flag));

  function checkZone(data: Sound<ZoneData>, path: JSONPath): void {
    const { script, say, ask, goto } = data;
    const [first, second] = ACTIONS.filter((action) => data[action]);
    if (second) {
      const message = `a zone does one thing, and "${first}" comes first; remove one, or do both in a script`;
      findings[first === 'script' ? 'error' : 'warn']([...path, second], message);
    }
    if (script) scripts.push([script, [...path, 'script']]);
    const variants = each<string | Sound<SayVariant>>(say, [...path, 'say']);
    const hasVariants = variants.some(([variant]) => typeof variant !== 'string');
    const always = variants.findIndex(
      ([variant, at]) => typeof variant === 'string' || (!variant.if && !findings.isSpoiled(at)),
    );
    if (hasVariants && always >= 0 && variants[always + 1]) {
      findings.warn(
        variants[always + 1][1],
        'this is never said, since the one before has no "if"; put that one last',
      );
    }
    for (const [variant, at] of variants) {
      if (typeof variant === 'string') {
        texts.push([variant, at]);
        continue;
      }
      if (!variant.lines && !variant.set?.length && !findings.isSpoiled(at)) {
        findings.error([...at, 'lines'], 'this variant says nothing and sets nothing; give it some lines');
      }
      gather(tested, variant, at, 'if');
      gather(texts, variant, at, 'lines');
      noteSet(variant);
    }
    if (ask) {
      gather(texts, ask, [...path, 'ask'], 'lines', 'done', 'yes', 'no', 'buttons');
      noteSet(ask);
      if (ask.lines === '') findings.error([...path, 'ask', 'lines'], 'the question is empty; write one');
      if (ask.done && !ask.set)
        findings.warn([...path, 'ask', 'done'], 'with no "set" this is never shown; add "set"');
      if ((ask.buttons ?? []).join('').length > MAX_BUTTON_CHARACTERS) {
        findings.warn(
          [...path, 'ask', 'buttons'],
          `these do not fit the screen; keep them to ${MAX_BUTTON_CHARACTERS} characters in all`,
        );
      }
    }
    if (first && !goto && data.if && !findings.isSpoiled([...path, 'goto'])) {
      findings.warn(
        [...path, 'if'],
        `"if" guards only "goto", so "${first}" happens anyway; put it in a variant of "say", or in a script`,
      );
    }
    if (!goto) return;
    gather(tested, data, path, 'if');
    gather(texts, data, path, 'denied');
    const [level, point] = typeof goto === 'string' ? [goto] : goto;
    const at = [...path, 'goto'];
    if (findings.isSpoiled(at)) return;
    const fault =
      level === undefined ? 'it names no level; write ["level", "point"]' : gotoFault(level, point, levels);
    if (fault) findings.error(at, fault);
  }

  for (const [level, path] of each(game.levels, ['levels'])) {
    gather(texts, level, path, 'title');
    for (const [{ data }, at] of each(level.zones, [...path, 'zones']))
      if (data) checkZone(data, [...at, 'data']);
    for (const [rule, at] of each(level.effects, [...path, 'effects'])) gather(tested, rule, at, 'if');
  }
  return {
    scripts: scripts.filter(([script]) => !REA_SCRIPT.test(script)),
    visits: scripts.filter(([script]) => REA_SCRIPT.test(script)),
    flagsSet,
    flagsUnset: tested
      .map(([test, path]): Mention => [test.replace(/^!/, ''), path])
      .filter(([flag]) => !flagsSet.has(flag)),
    oddTexts: texts.filter(([text]) => missingGlyphs(text).length > 0),
  };
}

/** Checks the JSON's story and the code against each other. `levels` is undefined if they could not be read. */
export function checkStoryWithCode(
  story: StoryFacts,
  code: CodeFacts,
  levels: Map<string, LevelFacts> | undefined,
  findings: Findings,
): void {
  const flagsSet = new Set([...story.flagsSet, ...code.flagsSet]);
  const isSet = (flag: string) => flagsSet.has(flag) || code.flagForms.some((form) => fitsForm(flag, form));
  const neverSet = (flag: string): string => {
    const guess = nearest(flag, flagsSet);
    const advice = guess ? `did you mean ${quote(guess)}?` : 'set it in a "say", an "ask" or a script';
    return `the flag ${quote(flag)} is tested but never set; ${advice}`;
  };
  for (const [flag, path] of story.flagsUnset) if (!isSet(flag)) findings.warn(path, () => neverSet(flag));
  for (const [script, path] of story.scripts) {
    if (code.scripts.includes(script)) continue;
    const what = code.hasStory
      ? `${STORY_TS} exports no ${quote(script)}`
      : `there is no ${STORY_TS} with ${quote(script)}`;
    findings.warn(
      path,
      () => `${what}; ${remedy(script, code.scripts, `add \`export function* ${script}(d: Director)\``)}`,
    );
  }
  if (!code.hasOwnFont)
    for (const [text, path] of story.oddTexts) findings.warn(path, () => glyphMessage(text));

  const inCode = (problems: Problem[], place: object, message: string | undefined | false): void => {
    if (message) problems.push({ ...place, message });
  };
  for (const { place, text } of code.flagsTested)
    inCode(findings.warnings, place, !isSet(text) && neverSet(text));
  for (const { place, text } of code.hasOwnFont ? [] : code.texts) {
    inCode(findings.warnings, place, missingGlyphs(text).length > 0 && glyphMessage(text));
  }
  for (const { place, text, point } of code.gotos)
    inCode(findings.warnings, place, levels && gotoFault(text, point, levels));
  findings.errors.push(...code.syntaxErrors);
}
