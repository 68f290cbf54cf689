import { either, list, named, optional, record, required, string } from '../../base/shape/shape.ts';
import { frameIndex, name } from './value-shapes.ts';

const flag = string('the name of a flag', /^[^!]/);
const test = string('"flag" or "!flag"', /^!?[^!]/);

const flags = named(
  'Flags',
  'A story flag, or several.',
  either('a flag, or a list of flags', flag, list(flag, 'a list of flags')),
);

const condition = named(
  'Condition',
  '"flag" holds if it is set, "!flag" if it is not, and a list if all of it does.',
  either('"flag", "!flag" or a list of those', test, list(test, 'a list of flags')),
);

const lines = named(
  'Lines',
  'Text for a dialog, which wraps and pages it.',
  either('a string, or a list of strings', string(), list(string(), 'a list of strings')),
);

const variant = {
  ...record('SayVariant', 'What is said under a condition. The first that holds is shown.', {
    if: optional(condition, 'When it is said: always, by default.'),
    lines: optional(lines, 'What is said.'),
    set: optional(flags, 'Set once the dialog closes.'),
  }),
  needsOneOf: [['lines'], ['set']],
};

const ask = record('Ask', 'A question that A and B answer.', {
  lines: required(lines, 'The question.'),
  set: optional(flags, 'Set if the answer is A.'),
  done: optional(lines, 'Shown instead of the question once "set" is set.'),
  yes: optional(lines, 'Shown after A.'),
  no: optional(lines, 'Shown after B.'),
  buttons: optional(list(string(), '["Yes", "No"]', 0, 2), 'What A and B are called: Yes and No by default.'),
});

/** A zone's `data`. */
export const zoneData = record('ZoneData', 'Only the first of script, say, ask and goto is done.', {
  script: optional(
    string(
      'the name of a function in story.ts, or "card:ID", "deck:ID" or "anchor:NAME"',
      /^([\p{L}\p{M}\p{N}_$]*|(card|deck|anchor):.+)$/u,
    ),
    'The name of a generator function that story.ts exports; or card:ID, deck:ID or anchor:NAME, which plays that part of the Rea story.',
  ),
  say: optional(
    either(
      'a list of lines, or of {"if": ..., "lines": ...}',
      string(),
      variant,
      list(either('a line, or {"if": ..., "lines": ...}', string(), variant), 'a list of lines'),
    ),
    'Lines to show, or variants of them.',
  ),
  ask: optional(ask, 'A question.'),
  goto: optional(
    either(
      '"level" or ["level", "point"]',
      name,
      list(either('a name', name, { is: 'null', expected: 'null' }), '["level", "point"]', 1, 2),
    ),
    'The level to go to, and the point where the player arrives.',
  ),
  if: optional(condition, 'Guards "goto", and nothing else.'),
  denied: optional(lines, 'Shown when "if" does not hold.'),
});

const tiles = either('a list of tiles', frameIndex, list(frameIndex, 'a list of tiles'));
const names = either('a list of names', name, list(name, 'a list of names'));

/** An element of a level's `effects`. */
export const effect = record('Effect', 'A change to the level that applies while a condition holds.', {
  if: optional(condition, 'When it applies: always, by default.'),
  swap: optional(list(frameIndex, '[from, to], two tiles', 2, 2), 'Replaces one tile of the primary map.'),
  unsolid: optional(tiles, 'Tiles that stop being solid.'),
  solid: optional(tiles, 'Tiles that become solid.'),
  hide: optional(names, 'The names of layers to hide.'),
  show: optional(names, 'The names of layers to show.'),
});
