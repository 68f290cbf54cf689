import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import type { Ajv, ErrorObject, ValidateFunction } from 'ajv';
import { BUTTON_NAMES, type Board } from '../../../runtime/core/board/board.ts';
import { UART_PINS } from '../../../host-sim/hardware/socket.ts';
import { CONTROLLERS, GLASSES } from '../../../host-sim/hardware/panel-models.ts';
import { Fault, type Problem } from '../../base/fault.ts';
import { displayPath, PACKAGE_ROOT, readBytes } from '../../base/files.ts';
import { parseJsonFile, type JsonFile } from '../../base/json-file.ts';
import { panelProblems } from './panel-check.ts';

/** The board that commands use unless told otherwise. */
export const DEFAULT_BOARD = 'picopad';

/** Of the board file's format. A file that names none has the first. */
const VERSION = 1;

const BOARDS_FOLDER = join(PACKAGE_ROOT, 'boards');

/** The pins that Kaluma accepts for each SPI bus. */
const BUS_PINS = [
  { sck: [2, 6, 18], mosi: [3, 7, 19] },
  { sck: [10, 14], mosi: [11, 15] },
];

const integer = (minimum: number, maximum: number) => ({ type: 'integer', minimum, maximum });
const pin = integer(0, 29);

function object(properties: Record<string, object>, optional: readonly string[]) {
  const required = Object.keys(properties).filter((key) => !optional.includes(key));
  return { type: 'object', properties, required, additionalProperties: false };
}

const panelSchema = object(
  {
    controller: { enum: Object.keys(CONTROLLERS) },
    glass: { enum: Object.keys(GLASSES) },
    width: integer(1, 320),
    height: integer(1, 320),
    columnOffset: integer(0, 319),
    rowOffset: integer(0, 319),
    bus: { enum: [0, 1] },
    mode: { enum: [0, 3] },
    // The SPI clock is at most half of the 125 MHz system clock.
    hertz: integer(1_000_000, 62_500_000),
    overclock: { type: 'boolean' },
    wakeMs: integer(5, 1000),
    sck: pin,
    mosi: pin,
    dc: pin,
    cs: pin,
    reset: pin,
    backlight: pin,
    init: { type: 'array', items: { type: 'string', pattern: '^[0-9A-Fa-f]{2}( [0-9A-Fa-f]{2}){0,255}$' } },
  },
  ['glass', 'overclock', 'wakeMs', 'backlight'],
);

const boardSchema = object(
  {
    name: { type: 'string', minLength: 1 },
    notes: { type: 'string' },
    panel: panelSchema,
    buttons: object(Object.fromEntries(BUTTON_NAMES.map((name) => [name, pin])), BUTTON_NAMES),
    audio: object({ pwm: pin }, []),
    link: object({ uart: { enum: [0, 1] }, tx: pin, rx: pin }, []),
    holdLow: { type: 'array', items: pin },
  },
  ['notes', 'audio', 'link', 'holdLow'],
);

/** Loading Ajv and compiling take 0.15 s, which only a maker's own board file needs. */
function compileSchema(): ValidateFunction<Board> {
  const library: { Ajv: typeof Ajv } = createRequire(import.meta.url)('ajv');
  return new library.Ajv({ allErrors: true }).compile<Board>(boardSchema);
}

let compiledSchema: ValidateFunction<Board> | undefined;

/** The names of the boards in `boards/`. */
export function boardNames(): string[] {
  return readdirSync(BOARDS_FOLDER)
    .filter((name) => name.endsWith('.json'))
    .map((name) => name.slice(0, -'.json'.length));
}

/** The file of `board`, which is one of `boardNames()` or the path of a `.json` file. */
export function boardPath(board = DEFAULT_BOARD): string {
  if (/\.json$/i.test(board)) return resolve(board);
  if (boardNames().includes(board)) return join(BOARDS_FOLDER, `${board}.json`);
  throw new Fault(`there is no board "${board}"; use ${boardNames().join(', ')} or the path of a board file`);
}

/** Reads the file of `board`, and validates it unless it is one of ours, which a test does. */
export function readBoard(board = DEFAULT_BOARD): Board {
  const path = boardPath(board);
  if (boardNames().includes(board)) return JSON.parse(readFileSync(path, 'utf8'));
  return parseBoard(readBytes(path), displayPath(path));
}

/** Validates the content of a board file. `file` is its name in messages. */
export function parseBoard(bytes: Uint8Array, file: string): Board {
  const json = parseJsonFile(bytes, file);
  // The parser's objects have no prototype; the clone's are ordinary.
  const { version = VERSION, ...board }: Record<string, unknown> = structuredClone(json.root);
  if (version !== VERSION) {
    throw new Fault(
      `this picogame reads board files of version ${VERSION}; update it, or correct the version`,
      json.placeOf(['version']),
    );
  }
  const matchesSchema = (compiledSchema ??= compileSchema());
  if (!matchesSchema(board))
    throw new Fault(matchesSchema.errors!.map((error) => schemaProblem(error, json)));
  const problems = [
    ...busProblems(board, json),
    ...linkProblems(board, json),
    ...sharedPinProblems(board, json),
    ...panelProblems(board.panel, json),
  ];
  if (problems.length > 0) throw new Fault(problems);
  return board;
}

function schemaProblem({ instancePath, keyword, params, message }: ErrorObject, json: JsonFile): Problem {
  const path = instancePath
    .split('/')
    .slice(1)
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  switch (keyword) {
    case 'additionalProperties':
      return {
        ...json.placeOf([...path, params.additionalProperty]),
        message: 'a board file has no such key; correct or remove it',
      };
    case 'required':
      return { ...json.placeOf(path), message: `"${params.missingProperty}" is missing; add it` };
    case 'enum':
      return {
        ...json.placeOf(path),
        message: `this is not allowed; use ${params.allowedValues.join(' or ')}`,
      };
    case 'pattern':
      return { ...json.placeOf(path), message: 'this is not a command; write hex bytes, like "3A 05"' };
    default:
      return { ...json.placeOf(path), message: `this ${message}; correct it` };
  }
}

function busProblems({ panel }: Board, json: JsonFile): Problem[] {
  const legal = BUS_PINS[panel.bus];
  return (['sck', 'mosi'] as const)
    .filter((signal) => !legal[signal].includes(panel[signal]))
    .map((signal) => ({
      ...json.placeOf(['panel', signal]),
      message: `GPIO ${panel[signal]} cannot be ${signal} of SPI bus ${panel.bus}; use ${legal[signal].join(', ')}`,
    }));
}

function linkProblems({ link }: Board, json: JsonFile): Problem[] {
  if (!link) return [];
  const legal = UART_PINS[link.uart];
  return (['tx', 'rx'] as const)
    .filter((signal) => !legal[signal].includes(link[signal]))
    .map((signal) => ({
      ...json.placeOf(['link', signal]),
      message: `GPIO ${link[signal]} cannot be ${signal} of UART ${link.uart}; use ${legal[signal].join(', ')}`,
    }));
}

function sharedPinProblems({ panel, buttons, audio, link, holdLow = [] }: Board, json: JsonFile): Problem[] {
  const signals = ['sck', 'mosi', 'dc', 'cs', 'reset', 'backlight'] as const;
  const uses = [
    ...signals.map((signal) => ({ gpio: panel[signal], path: ['panel', signal] })),
    ...BUTTON_NAMES.map((name) => ({ gpio: buttons[name], path: ['buttons', name] })),
    { gpio: audio?.pwm, path: ['audio', 'pwm'] },
    { gpio: link?.tx, path: ['link', 'tx'] },
    { gpio: link?.rx, path: ['link', 'rx'] },
    ...holdLow.map((gpio, index) => ({ gpio, path: ['holdLow', index] })),
  ].filter((use) => use.gpio !== undefined);
  return uses.flatMap((use) => {
    const first = uses.find((other) => other.gpio === use.gpio)!;
    if (first === use) return [];
    const message = `GPIO ${use.gpio} is already ${json.placeOf(first.path).path}; give each pin one use`;
    return [{ ...json.placeOf(use.path), message }];
  });
}
