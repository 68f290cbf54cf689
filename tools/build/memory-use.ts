import { flashParts } from '../uf2/flash-image.ts';
import { blobOfSlot } from '../uf2/slots.ts';
import { forSimulator } from '../bytecode/program.ts';
import type { Build } from '../bundle/assemble.ts';

/** What a build takes of the board's flash, in bytes. */
export interface MemoryUse {
  flash: Record<string, { usedBytes: number; capacityBytes: number }>;
  /** Each sound's share of the pack. A sound takes no RAM. */
  sounds: { name: string; sizeBytes: number; seconds: number; rateHz: number }[];
  /** With a launcher, each game's own use. `sounds` above are then the list's. */
  games?: Record<string, MemoryUse>;
}

/** Measures `build`, which lies in flash as `flashable`. */
export function memoryUse(build: Build, flashable = forSimulator(build)): MemoryUse {
  const flash: MemoryUse['flash'] = {};
  for (const { name, start, end, content } of flashParts(flashable)) {
    flash[name] = { usedBytes: content.length, capacityBytes: end - start };
  }
  const sounds = build.project.sounds.map(({ name, bytes, seconds, rateHz }) => ({
    name,
    sizeBytes: bytes.length,
    seconds,
    rateHz,
  }));
  const games =
    build.launcher &&
    Object.fromEntries(
      build.launcher.games.map((game, index) => [
        game.config.id,
        memoryUse(game, { blob: blobOfSlot(flashable, index + 1), pack: game.pack }),
      ]),
    );
  return { flash, sounds, ...(games && { games }) };
}

/** A size, for people. */
export const kilobytes = (bytes: number): string => `${Number((bytes / 1024).toFixed(1))} kB`;

/** A line for flash; then one for each sound, or with a launcher one for each game. */
export function formatMemoryUse({ flash, sounds, games }: MemoryUse): string {
  const areas = Object.entries(flash).map(
    ([name, area]) => `${name} ${kilobytes(area.usedBytes)} of ${kilobytes(area.capacityBytes)}`,
  );
  if (games) {
    const lines = Object.entries(games).map(
      ([
        id,
        {
          flash: { pack, program },
        },
      ]) => `Game:  ${id}: pack ${kilobytes(pack.usedBytes)}, program ${kilobytes(program.usedBytes)}`,
    );
    return [`Flash: ${areas.join(', ')}`, ...lines].join('\n');
  }
  return [
    `Flash: ${areas.join(', ')}`,
    ...sounds.map(
      ({ name, sizeBytes, seconds, rateHz }) =>
        `Sound: ${name} ${kilobytes(sizeBytes)} (${seconds.toFixed(2)} s at ${rateHz} Hz)`,
    ),
  ].join('\n');
}
