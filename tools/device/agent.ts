import { Fault } from '../base/fault.ts';
import { AGENT_GLOBAL, AGENT_SOURCE } from './agent-source.ts';
import { checksum, CHECKSUM_SOURCE, contentKey, FIRST_SUM } from './checksum.ts';
import { type Piece, piecesOf } from './delta.ts';
import { asGarbled, EvaluationError, Garbled, type Progress } from './port.ts';
import type { Repl } from './repl.ts';

/** A file's path on littlefs, or an offset into flash. */
export type Source = string | number;

/** Content that the board already has, and that a new file may borrow from. */
export interface Base {
  source: Source;
  content: Uint8Array;
}

/** As base64, with a short request, this nearly fills a REPL line. */
const CHUNK_BYTES = 624;
const MAX_REQUEST_BYTES = 640;
const SOURCE_PIECE_LENGTH = 840;
const READ_BYTES = 2048;
/** `atob` takes C heap, which only a collection gives back. */
const COLLECT_AFTER_LENGTH = 16_000;
/** JerryScript keeps each typed string until a soft reset. */
const RESET_AFTER_LENGTH = 90_000;
const WHEN = 'while it worked on its files';

const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

/**
 * The host's end of the agent, for a board whose game is stopped. Names and contents travel only as base64, and
 * each request and answer is checksummed. What the board's file system refuses is an `EvaluationError`.
 */
export class Agent {
  private typedLength = 0;
  private collectedAtLength = 0;

  private constructor(
    readonly repl: Repl,
    readonly onProgress: Progress,
  ) {}

  /** Gives the board a soft reset, and types the agent into it. */
  static async start(repl: Repl, onProgress: Progress = () => {}): Promise<Agent> {
    const agent = new Agent(repl, onProgress);
    await agent.install();
    return agent;
  }

  /** Runs one of the agent's operations. */
  async call<Value = void>(
    request: [string, ...Source[]],
    data: Uint8Array = new Uint8Array(),
  ): Promise<Value> {
    const json = Buffer.from(JSON.stringify(request));
    if (json.length > MAX_REQUEST_BYTES) throw new Fault(`${request[1]} is too long a name; shorten it`);
    if (this.typedLength - this.collectedAtLength > COLLECT_AFTER_LENGTH) {
      await this.repl.command('.gc');
      this.collectedAtLength = this.typedLength;
    }
    const line = `${AGENT_GLOBAL}('${base64(json)}','${base64(data)}',${checksum(data, checksum(json))})`;
    this.typedLength += line.length;
    const answer = await this.ask(line);
    const [text, sum, raw] = Array.isArray(answer) ? answer : [];
    const bytes = Buffer.from(String(text), 'base64');
    // The sum starts from `raw`, so it vouches for nothing if that is missing or there are no bytes.
    const isWhole = (raw === 0 || raw === 1) && bytes.length > 0 && checksum(bytes, raw) === sum;
    if (!isWhole) throw new Garbled(`the board's answer was garbled ${WHEN}`);
    if (raw) return bytes as Value;
    const [value, exception] = JSON.parse(bytes.toString());
    if (exception) throw new EvaluationError(exception);
    return value;
  }

  /** A file's size; -1 for a folder, and null for nothing. */
  size(path: string): Promise<number | null> {
    return this.call(['size', path]);
  }

  /** The `contentKey` of the first bytes of a source, worked out on the board. */
  async key(source: Source, sizeBytes: number): Promise<string> {
    return contentKey(sizeBytes, await this.call<number>(['sum', source, sizeBytes]));
  }

  /** The first bytes of a source. With a `label`, it shows progress. */
  async read(source: Source, sizeBytes: number, label?: string): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for (let at = 0; at < sizeBytes; at += READ_BYTES) {
      if (label) this.showShare(`Reading ${label}`, at, sizeBytes);
      chunks.push(await this.call(['read', source, at, Math.min(READ_BYTES, sizeBytes - at)]));
    }
    return Buffer.concat(chunks);
  }

  /** Makes a folder, and those above it. */
  async makeFolder(path: string): Promise<void> {
    if (!path || (await this.size(path)) !== null) return;
    await this.makeFolder(path.slice(0, path.lastIndexOf('/')));
    await this.call(['mkdir', path]);
  }

  /**
   * Writes a file that nothing uses yet, sending only what `base` lacks, and checks it. If the board refuses,
   * nothing of it is left.
   */
  async write(path: string, content: Uint8Array, label: string, base?: Base): Promise<void> {
    const pieces = piecesOf(content, base?.content, CHUNK_BYTES);
    await this.makeRoom();
    await this.call(['begin', path, 0]);
    try {
      for (const piece of pieces) {
        this.showShare(`Copying ${label}`, piece.start, content.length);
        await this.writePiece(path, content, piece, base);
      }
      await this.call(['end']);
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      // Closing fails too on a full disk, and the reset then drops the descriptor.
      await this.call(['end']).catch(() => this.install());
      await this.call(['unlink', path]);
      throw error;
    }
    if ((await this.call<number>(['sum', path, content.length])) === checksum(content)) return;
    if (!base) throw new Garbled(`${label} did not reach the board whole`);
    // The base is not what the host took it for.
    await this.write(path, content, label);
  }

  /** Frees what has been typed, if that is much. No file may be open. */
  async makeRoom(): Promise<void> {
    if (this.typedLength > RESET_AFTER_LENGTH) await this.install();
  }

  /** Says how far some work has come. */
  showShare(doing: string, done: number, total: number): void {
    this.onProgress(`${doing}, ${Math.floor((100 * done) / total)}%`);
  }

  private async writePiece(path: string, content: Uint8Array, piece: Piece, base?: Base): Promise<void> {
    const { start, end, baseStart } = piece;
    if (start > 0 && this.typedLength > RESET_AFTER_LENGTH) {
      await this.call(['end']);
      await this.install();
      await this.call(['begin', path, start]);
    }
    if (baseStart === undefined) await this.call(['write'], content.subarray(start, end));
    else await this.call(['copy', base!.source, baseStart, end - start]);
  }

  private async install(): Promise<void> {
    await this.repl.softReset();
    this.repl.expectsQuiet = true;
    this.typedLength = this.collectedAtLength = 0;
    for (let at = 0; at < AGENT_SOURCE.length; at += SOURCE_PIECE_LENGTH) {
      const piece = JSON.stringify(AGENT_SOURCE.slice(at, at + SOURCE_PIECE_LENGTH));
      await this.ask(`void(${AGENT_GLOBAL}${at ? '+' : ''}=${piece})`);
    }
    const sum = `(${CHECKSUM_SOURCE})(new TextEncoder().encode(${AGENT_GLOBAL}),${FIRST_SUM})`;
    await this.ask(`void(${sum}==${checksum(Buffer.from(AGENT_SOURCE))}&&(0,eval)(${AGENT_GLOBAL}))`);
  }

  /** The agent catches its own exceptions, so any other comes of a line that changed on the way. */
  private ask(expression: string): Promise<unknown> {
    return this.repl.ask(expression, WHEN).catch(asGarbled);
  }
}
