import { PlayFault } from '../../../runtime/rea/engine/api.ts';
import { Most } from '../../../runtime/rea/engine/format.ts';
import type { Diagnostic, Severity, Spot } from './api.ts';

const CODES = {
  error: [
    'parse/missing-deck-subject',
    'parse/invalid-storylet-match',
    'parse/invalid-pattern',
    'parse/body-property',
    'parse/missing-event-subject',
    'parse/invalid-expression',
    'parse/invalid-command',
    'parse/invalid-name',
    'parse/dotless-set',
    'parse/superseded',
    'parse/nesting-too-deep',
    'link/duplicate-card',
    'link/unknown-domain',
    'link/redefines-builtin',
    'link/undefined-function',
    'link/unknown-part',
    'link/story-too-large',
    'eval/card-write-refused',
    'eval/context-write-refused',
    'eval/story-meta-write-refused',
    'eval/unsafe-variable-name',
    'eval/value-too-large',
    'flow/no-eligible-choice',
    'flow/iteration-limit',
    'flow/tunnel-overflow',
    'flow/call-depth-exceeded',
    'flow/pause-in-expression',
    'flow/save-major-mismatch',
  ],
  warning: [
    'parse/face-outside-card',
    'parse/detail-outside-card',
    'parse/layer-outside-card',
    'parse/invalid-face-position',
    'parse/invalid-layer-position',
    'parse/layer-missing-image',
    'parse/unterminated-block',
    'parse/unterminated-command',
    'parse/orphan-block-end',
    'parse/unknown-attribute',
    'parse/invalid-attribute',
    'parse/unexpected-when',
    'parse/unknown-event',
    'parse/ambiguous-event-subject',
    'parse/unknown-command',
    'parse/misplaced-command',
    'parse/manifest-not-first',
    'parse/external-link',
    'parse/prose-in-deck-file',
    'link/unknown-deck',
    'link/unknown-card',
    'link/unreachable-card',
    'link/deck-short-of-deal',
    'link/group-deck-without-readers',
    'link/storylet-requires-unset-variable',
    'link/unknown-storylet-trigger',
    'link/trigger-on-deck-card',
    'link/duplicate-definition',
    'link/undefined-anchor',
    'link/undefined-item',
    'link/wait-no-escape',
    'link/unlisted-deck-folder',
    'link/undeclared-extension',
    'eval/unknown-card',
    'eval/unknown-card-property',
    'eval/undefined-variable',
    'eval/match-too-slow',
    'flow/insufficient-funds',
    'flow/save-position-lost',
  ],
  degraded: ['meta/above-conformance-level', 'env/missing-extension', 'env/no-transport'],
  info: ['link/undealt-deck', 'style/todo', 'env/no-match'],
} as const;

/** Every code that the compiler or the engine gives. */
export type Code = (typeof CODES)[keyof typeof CODES][number];

const SEVERITIES = new Map(
  Object.entries(CODES).flatMap(([severity, codes]) =>
    codes.map((code) => [code, severity as Severity] as const),
  ),
);

const PLAY_FAULTS: Record<PlayFault, [Code, string]> = {
  [PlayFault.UndefinedVariable]: [
    'eval/undefined-variable',
    'a variable is read before it is set; set it first',
  ],
  [PlayFault.UnknownCard]: ['eval/unknown-card', 'no card has the id that this gives; check the value'],
  [PlayFault.UnknownDeck]: ['link/unknown-deck', 'no deck has the id that this gives; check the value'],
  [PlayFault.UnknownName]: [
    'link/undefined-anchor',
    'the active part has no such anchor or function; define it there',
  ],
  [PlayFault.UnknownExtension]: [
    'env/missing-extension',
    'this host has no such function, so it gives undefined',
  ],
  [PlayFault.NoChoice]: [
    'flow/no-eligible-choice',
    'no option is left, so the story ends here; add a `* ->` fallback or a `+` option',
  ],
  [PlayFault.NoFunds]: [
    'flow/insufficient-funds',
    'the reader has too little, so nothing is spent; test story.reader.coins.total first',
  ],
  [PlayFault.IterationLimit]: [
    'flow/iteration-limit',
    `cut off after ${Most.Turns} turns of a loop, or ${Most.Jumps} turns, diverts and calls with no pause; give it a way out`,
  ],
  [PlayFault.TunnelOverflow]: [
    'flow/tunnel-overflow',
    `${Most.Tunnels} tunnels and cards are open, so this one is skipped; let some return`,
  ],
  [PlayFault.CallDepth]: [
    'flow/call-depth-exceeded',
    `calls are ${Most.Calls} deep, or conditions ${Most.Nests}, so this gives undefined; end the recursion sooner`,
  ],
  [PlayFault.PauseInExpression]: [
    'flow/pause-in-expression',
    'an expression or a caption cannot choose, deal, wait or divert, so this is skipped; call the function on a line of its own',
  ],
  [PlayFault.ValueTooLarge]: [
    'eval/value-too-large',
    `a value is over ${Most.ValueLength} characters, ${Most.Items} items or ${Most.ArrayDepth} arrays deep, so it is undefined; keep it smaller`,
  ],
  [PlayFault.MatchTooSlow]: [
    'eval/match-too-slow',
    `matching took over ${Most.MatchSteps} steps, and counts as failed; simplify the pattern`,
  ],
  [PlayFault.NoMatch]: ['env/no-match', 'an input woke nothing'],
  [PlayFault.NoTransport]: [
    'env/no-transport',
    "there is no link to other readers, so the group's deck is this reader's own",
  ],
  [PlayFault.PositionLost]: [
    'flow/save-position-lost',
    'the story has changed where the save was made, so its part starts again',
  ],
  [PlayFault.MajorMismatch]: [
    'flow/save-major-mismatch',
    'the save is from another major version of the story; start again',
  ],
};

function record(code: Code, { file, line, col }: Spot, message: string): Diagnostic {
  return { file, line, col, severity: SEVERITIES.get(code)!, code, message };
}

/** The record of a fault that showed in play. It never holds a value. */
export function playFaultRecord(fault: PlayFault, spot: Spot): Diagnostic {
  return record(PLAY_FAULTS[fault][0], spot, PLAY_FAULTS[fault][1]);
}

/** `file:line:col: severity code: message`. */
export function formatDiagnostic({ file, line, col, severity, code, message }: Diagnostic): string {
  return `${file}:${line}:${col}: ${severity} ${code}: ${message}`;
}

/** Whether validation fails. */
export function fails(diagnostics: Diagnostic[], strict = false): boolean {
  return diagnostics.some(
    ({ severity }) => severity === 'fatal' || severity === 'error' || (strict && severity === 'warning'),
  );
}

/** Gathers a compilation's records, each once. */
export class Reporter {
  private readonly records = new Map<string, Diagnostic>();

  add(code: Code, spot: Spot, message: string): undefined {
    const diagnostic = record(code, spot, message);
    this.records.set(formatDiagnostic(diagnostic), diagnostic);
  }

  /** `instead` says what the reader gets. */
  unsupported(spot: Spot, what: string, instead: string): undefined {
    this.add('meta/above-conformance-level', spot, `${what} is not supported; ${instead}`);
  }

  sorted(): Diagnostic[] {
    return [...this.records.values()].sort(
      (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.col - b.col,
    );
  }
}
