// Makes a transport reliable, and elects the authority. docs/linking.md specifies the lines.
import { dictionary } from '../../core/dictionary.ts';
import type { Transport } from './transport.ts';

const enum Line {
  Version = 1,
  /** Writing to a UART stops the game until all but 32 bytes have left, so lines are short. */
  PieceLength = 96,
  /** Pieces are counted round. */
  CountMask = 0xfff,
  HeartbeatMs = 500,
  RetryMs = 200,
  /** An id is a rank times this, plus chance. */
  RankUnit = 0x1000000,
}

/** What an end was when it was last connected. The higher becomes the authority, since it knows more. */
export const enum Rank {
  Newcomer,
  Guest,
  Authority,
}

/** A key, and what is said of it. It must survive JSON. */
export type Entry = [key: string | number, ...rest: unknown[]];

/** Who hears from a channel, always within `listen`. */
export interface Listener {
  /** The ends have met, for the first time or after one of them started afresh. What was not delivered is gone. */
  connect(wasNewcomer: boolean): void;
  take(entry: Entry): void;
}

/** Delivers each entry once and in order, through any loss, repetition or cut, for as long as both ends run. */
export class Channel {
  rank = Rank.Newcomer;
  /** Since the other end was last heard. */
  silentMs = 0;
  /** Whether the last line was from another story, build or protocol. */
  refused = false;
  /** Entries that have not set out, by key. */
  outbox!: Record<string, Entry | undefined>;

  private readonly signature: string;
  private id = 0;
  private peer = 0;
  private connected!: boolean;
  private sent!: number;
  private received!: number;
  /** The piece that is sent until it is acknowledged, the text behind it, and the start of an entry that is coming. */
  private piece!: string;
  private unsent!: string;
  private partial!: string;
  private dueMs!: number;

  /** `chance` gives whole numbers that differ between the ends. */
  constructor(
    private readonly transport: Transport,
    build: number,
    private readonly chance: () => number,
    private readonly listener: Listener,
  ) {
    this.signature = `${Line.Version}.${build.toString(36)}`;
    this.reset();
  }

  /** Takes a new id, so that nothing said before counts at either end. */
  reset(): void {
    this.id = this.rank * Line.RankUnit + ((this.id + this.chance()) & (Line.RankUnit - 1)) + 1;
    this.outbox = dictionary();
    this.connected = false;
    this.sent = this.received = this.dueMs = 0;
    this.piece = this.unsent = this.partial = '';
  }

  /** Queues an entry, in place of any with its key that has not set out. So a long cut fills no memory. */
  post(entry: Entry): void {
    delete this.outbox[entry[0]];
    this.outbox[entry[0]] = entry;
  }

  /** Takes in what has come. */
  listen(elapsedMs: number): void {
    this.silentMs += elapsedMs;
    this.dueMs -= elapsedMs;
    for (let line; (line = this.transport.receive());) this.hear(line);
  }

  /** Sends a line if one is due. */
  speak(): void {
    if (this.connected && !this.piece) this.cutPiece();
    if (this.dueMs > 0) return;
    this.dueMs = this.piece ? Line.RetryMs : Line.HeartbeatMs;
    this.transport.send(
      `${this.signature} ${this.id} ${this.peer} ${this.sent} ${this.received} ${this.piece}`,
    );
  }

  private cutPiece(): void {
    let text = this.unsent;
    for (const key in this.outbox) {
      if (text.length >= Line.PieceLength) break;
      const json = JSON.stringify(this.outbox[key]);
      text += `${json.replace(/[^!-~]/g, (letter) => `\\u${(0x10000 + letter.charCodeAt(0)).toString(16).slice(1)}`)}\t`;
      delete this.outbox[key];
    }
    if (!text) return;
    this.piece = text.slice(0, Line.PieceLength);
    this.unsent = text.slice(Line.PieceLength);
    this.sent = (this.sent + 1) & Line.CountMask;
    this.dueMs = 0;
  }

  private hear(line: string): void {
    const [signature, id, peer, sent, received, piece] = line.split(' ');
    this.refused = signature !== this.signature;
    if (this.refused) return;
    const from = +id;
    // A twin that drew the same id, or this end's own echo.
    if (from === this.id) return this.reset();
    if (from !== this.peer) {
      if (this.connected) this.reset();
      this.peer = from;
      this.dueMs = 0;
    }
    if (+peer !== this.id) return;
    this.silentMs = 0;
    if (!this.connected) {
      this.connected = true;
      this.dueMs = 0;
      const wasNewcomer = !this.rank;
      this.rank = this.id > from ? Rank.Authority : Rank.Guest;
      this.listener.connect(wasNewcomer);
    }
    if (+received === this.sent) this.piece = '';
    if (!piece) return;
    // A repeat is not answered at once, or two ends with pieces under way would keep each other talking.
    if (+sent !== ((this.received + 1) & Line.CountMask)) {
      if (!this.piece) this.dueMs = 0;
      return;
    }
    this.dueMs = 0;
    this.received = +sent;
    const entries = (this.partial + piece).split('\t');
    this.partial = entries.pop()!;
    for (const json of entries) this.listener.take(JSON.parse(json));
  }
}
