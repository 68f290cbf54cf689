import { type Story, openStory, Place, type PlayFault } from '../../../../runtime/rea/engine/index.ts';
import { plainText } from '../../../../runtime/rea/engine/prose.ts';
import {
  type LinkStatus,
  memoryTransports,
  Pair,
  type Transport,
} from '../../../../runtime/rea/link/index.ts';
import { bytesSource } from '../../../../tools/rea/compiler/bytes-source.ts';
import { compileStory } from '../../../../tools/rea/compiler/compile.ts';

const TICK_MS = 100;

/** Compiles a story for one or two readers. It must have no errors. */
export function compile(text: string): Uint8Array {
  const { bytes, diagnostics } = compileStory({
    texts: { 'story/one.rea': text },
    manifest: { id: 'pair', readers: [1, 2] },
    hosted: true,
  });
  const errors = diagnostics.filter(({ severity }) => severity === 'error' || severity === 'fatal');
  if (errors.length) throw new Error(JSON.stringify(errors));
  return bytes;
}

/** One reader's handheld, with no screens. */
export class Seat {
  story!: Story;
  link!: Pair;
  statuses: LinkStatus[] = [];
  vacated: string[] = [];
  playFaults: PlayFault[] = [];
  private printed: string[] = [];
  private seen?: unknown;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly transport: Transport,
    private readonly chance: () => number,
  ) {
    this.powerOn();
  }

  /** Forgets everything, as a handheld does. */
  powerOn(): void {
    this.story = openStory(bytesSource(this.bytes), { report: (fault) => this.playFaults.push(fault) });
    this.link = new Pair(this.story, this.transport, this.chance, {
      onStatus: (status) => this.statuses.push(status),
      onVacated: (role) => this.vacated.push(role),
    });
  }

  tick(): void {
    this.link.tick(TICK_MS);
    this.gather();
    this.story.tick(TICK_MS);
    this.gather();
  }

  /** Takes the option with this label, or the card with this id. */
  choose(label: string): void {
    const { story } = this;
    const { pause } = story;
    this.gather();
    const taken =
      pause.kind === 'hand'
        ? story.pick(pause.cards.indexOf(label))
        : pause.kind === 'choice' &&
          story.choose(pause.choices.findIndex((line) => plainText([line]) === label));
    if (!taken) throw new Error(`no "${label}" at ${JSON.stringify(pause)}`);
    this.gather();
  }

  /** What has been printed since the last call. */
  read(): string {
    this.gather();
    return this.printed.splice(0).join(' ');
  }

  place(id: string): Place {
    return this.story.placeOf(this.story.cardNumber(id));
  }

  bag(): string[] {
    return this.story.bag().flatMap(({ id, count }) => Array(count).fill(id));
  }

  private gather(): void {
    const { pause } = this.story;
    if (pause !== this.seen && pause.lines.length) this.printed.push(plainText(pause.lines));
    this.seen = pause;
  }
}

/** Two readers at their titles, and a cable that is not plugged in. `host` draws the higher id. */
export function apart(bytes: Uint8Array, guestBytes = bytes) {
  const cable = { plugged: false, lines: [[], []] as string[][] };
  const ends = memoryTransports().map((end, from): Transport => ({
    send(line) {
      cable.lines[from].push(line);
      if (cable.plugged) end.send(line);
    },
    receive: end.receive,
  }));
  let draws = 0;
  const host = new Seat(bytes, ends[0], () => 100_000 + draws++);
  const guest = new Seat(guestBytes, ends[1], () => draws++);
  const wait = (seconds: number, seats = [host, guest]): void => {
    for (let ms = 0; ms < seconds * 1000; ms += TICK_MS) for (const seat of seats) seat.tick();
  };
  return { host, guest, cable, ends, wait };
}

/** The same, linked and both started. */
export function together(bytes: Uint8Array) {
  const table = apart(bytes);
  table.cable.plugged = true;
  table.wait(1);
  table.host.story.start();
  table.guest.story.start();
  table.wait(1);
  return table;
}
