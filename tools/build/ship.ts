import { parse } from 'jsonc-parser';
import { EvaluationError, GameError } from '../device/driver/errors.ts';
import { gameOn, simulatorFor } from '../device/driver/machines.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { BitmapField, Block, Limit } from '../../runtime/core/kernel/layout.ts';
import { type BakedAsset, Entry, type LoadedLevel } from '../../runtime/level/shipped/format.ts';
import type { Shipment } from '../../runtime/core/board/shipment.ts';
import type { Build, Shipped } from '../bundle/assemble.ts';
import { makePack } from '../uf2/pack.ts';
import { Fault } from '../base/fault.ts';
import { GAME_JSON } from '../base/file-names.ts';
import { ArenaImage } from './arena-image.ts';
import { levelImage, type Shared } from './level-image.ts';

/** The bank's name in the pack. */
const BANK_FILE = 'game.bank';

const PACK_ADDRESS = Limit.Flash + FlashMap.Pack;

/** What the baker's `bakeBank` gives. */
interface BakedBank extends Pick<Shipment, 'base' | 'name' | 'screenSize' | 'start' | 'player'> {
  levels: string[];
  assets: [string, BakedAsset][];
}

/** The bank as it is put together: parts are added at its end. */
class BankFile {
  readonly parts: Uint8Array[] = [];
  size = 0;

  /** Gives the part's position. */
  add(part: Uint8Array): number {
    const padded = Buffer.concat([part, Buffer.alloc(-part.length & 3, ' ')]);
    this.parts.push(padded);
    return (this.size += padded.length) - padded.length;
  }

  addJson(value: unknown): number {
    return this.add(Buffer.from(`${JSON.stringify(value)} `));
  }
}

/** Moves every asset's records into an image. The addresses of art in flash are noted in `inFlash`, to be set later. */
function moveAssets(image: ArenaImage, bank: BakedBank, inFlash: Int32Array[]): Shared {
  const moved: Shared = { offsets: new Map(), ids: new Map(), strings: [''] };
  for (const [id, asset] of bank.assets) {
    const { offset, words } = image.add(asset.offset, Block.Unowned);
    for (const field of [BitmapField.Pixels, BitmapField.Palette]) {
      if (words[field] >= Limit.Flash) inFlash.push(words.subarray(field));
      else words[field] = image.add(words[field], offset).offset;
    }
    for (const [name, old] of Object.entries(asset.animations)) {
      moved.offsets.set(old, (asset.animations[name] = image.add(old, offset).offset));
    }
    moved.ids.set(asset.offset, id);
    moved.offsets.set(asset.offset, (asset.offset = offset));
  }
  return moved;
}

async function bake(baker: Build): Promise<Shipped> {
  const simulator = simulatorFor(baker);
  const game = gameOn(simulator, baker);
  await game.reset();
  const [arena] = simulator.hook!.memory!;
  const bank = await game.evaluate<BakedBank>('bakeBank()');
  const { base, levels, assets, ...settings } = bank;
  const authored = parse(new TextDecoder().decode(baker.project.files.get(GAME_JSON)));
  const entries = new Int32Array(levels.length * Entry.Words);
  const assetImage = new ArenaImage(arena, base + entries.byteLength);
  const inFlash: Int32Array[] = [];
  const moved = moveAssets(assetImage, bank, inFlash);

  const file = new BankFile();
  file.size = assetImage.end - base;
  const keep = (value: unknown): number | undefined => (value ? file.addJson(value) : undefined);
  let largestBytes = 0;
  for (const index of levels.keys()) {
    const level = await game.evaluate<LoadedLevel>(`bakeLevel(${index})`);
    const { zones, points } = authored.levels?.[index] ?? authored;
    const bytes = levelImage(arena, level, moved, assetImage.end, [keep(zones), keep(points)]);
    entries.set([file.add(bytes), bytes.length], index * Entry.Words);
    largestBytes = Math.max(largestBytes, bytes.length);
  }
  const positions = {
    sounds: keep(authored.sounds),
    assets: Object.fromEntries(assets.map(([id, asset]) => [id, file.addJson(asset)])),
  };

  // A pack's layout depends only on its files' names and sizes, so a draft shows where the art will lie.
  const files = new Map(baker.project.files).set(BANK_FILE, new Uint8Array(file.size));
  files.delete(GAME_JSON);
  const before = makePack(baker.project.files).offsets;
  const after = makePack(files).offsets;
  for (const address of inFlash) {
    const [name, offset] = [...before].findLast(([, start]) => PACK_ADDRESS + start < address[0])!;
    address[0] += after.get(name)! - offset;
  }
  files.set(BANK_FILE, Buffer.concat([new Uint8Array(entries.buffer), assetImage.bytes, ...file.parts]));
  const shipment: Shipment = {
    ...settings,
    ...positions,
    address: PACK_ADDRESS + after.get(BANK_FILE)!,
    size: file.size,
    base,
    bytes: assetImage.end - base + largestBytes,
    levelAt: assetImage.end,
    strings: moved.strings,
    levels: levels.join('\0'),
  };
  return { pack: makePack(files), shipment };
}

/**
 * Bakes a project by running the device's own loader on the simulator. `baker` is the project built with
 * `runtime/programs/level-baker.ts` as its code.
 */
export async function ship(baker: Build): Promise<Shipped> {
  try {
    return await bake(baker);
  } catch (error) {
    if (!(error instanceof GameError || error instanceof EvaluationError)) throw error;
    throw new Fault(error.message.replace(/^Error: /, ''));
  }
}
