// Every command that Rea has, and what becomes of those that this engine does not.

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Those that start a new arm of a block, and the block that each belongs to. */
export const ARMS = new Map([
  ['else', 'if'],
  ['elseif', 'if'],
  ['case', 'switch'],
  ['default', 'switch'],
  ['then', 'once'],
]);

export const SUPPORTED = words(`
  set if switch for while break continue function return once define on draw play empty give take earn spend coins
  triggers wait menu input scan face layer detail image underline strike vote race whisper broadcast exclusive
  synchronize presence`);

/** Not supported, but what they enclose is read as if they were not there. */
export const READ_THROUGH = words('format voice caption label target timer lock react');

/** Not supported, and skipped with all that they enclose. */
export const SKIPPED = words(`
  use audio video stop checkpoint restore save undo state_machine state trigger replace cycle button verbs parallel
  thread require waypoint route zone map nfc listen vibrate capture challenge`);

/** From older Rea, with what took their place. */
export const SUPERSEDED = new Map([
  ['storylet', '{define card ID when … begin}'],
  ['deck', '{define deck ID} and {play deck="ID"}'],
  ['on_use', '{on use card="ID" begin}'],
  ['on_acquire', '{on acquire card="ID" begin}'],
  ['on_lose', '{on lose card="ID" begin}'],
]);

export const COMMANDS = new Set([
  ...SUPPORTED,
  ...READ_THROUGH,
  ...SKIPPED,
  ...SUPERSEDED.keys(),
  ...ARMS.keys(),
  'end',
]);

export const CARD_EVENTS = ['acquire', 'lose', 'use', 'missed'] as const;
export const STORY_EVENTS = words(
  'story_start story_resume chapter_start chapter_end idle reader_join reader_leave',
);
/** The usual kinds of input. A handler may be named for one too. */
export const INPUT_KINDS = words('scan listen text vision nfc shake location buttons');
export const UNSUPPORTED_EVENTS = words(
  'timer time_match weather_match tilt proximity reader_idle enter exit',
);
